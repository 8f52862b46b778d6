#include "base/names.h"
#include "policy/variables.h"

namespace scalegate::policy {
namespace {

using cel::Type;

// The API server enforces these sizes.
constexpr uint64_t kLabelKeyBytes = kMaxNameLength + 1 + kMaxLabelLength;

// It does not enforce these. Data past them still evaluates, and the run-time budget bounds what it costs.
constexpr uint64_t kMapEntries = 64;
constexpr uint64_t kTriggers = 32;
constexpr uint64_t kTriggerKeys = 32;
constexpr uint64_t kContainers = 32;
constexpr uint64_t kResources = 16;
constexpr uint64_t kGroups = 128;
constexpr uint64_t kImageBytes = 512;
constexpr uint64_t kTextBytes = 1024;

Type Word() { return Type::String(kMaxLabelLength); }
Type ObjectName() { return Type::String(kMaxNameLength); }
Type LabelMap() { return Type::Map(Type::String(kLabelKeyBytes), Word(), kMapEntries); }
Type AnnotationMap() {
  return Type::Map(Type::String(kLabelKeyBytes), Type::String(kTextBytes), kMapEntries);
}

Type ObjectType() {
  const Type metadata = Type::Object({
      {"name", ObjectName()},
      {"generateName", ObjectName()},
      {"namespace", Word()},
      {"labels", LabelMap()},
      {"annotations", AnnotationMap()},
      {"uid", Word()},
      {"resourceVersion", Word()},
      {"generation", Type::Int()},
      {"creationTimestamp", Word()},
      {"deletionTimestamp", Word()},
      {"finalizers", Type::List(Type::String(kLabelKeyBytes), kMapEntries)},
      {"ownerReferences",
       Type::List(Type::OpenObject({{"kind", Word()}, {"name", ObjectName()}}), kMapEntries)},
  });
  const Type reference = Type::OpenObject({{"kind", Word()}, {"name", ObjectName()}});
  const Type trigger = Type::OpenObject({
      {"type", Word()},
      {"name", ObjectName()},
      {"metricType", Word()},
      {"metadata", Type::Map(Word(), Type::String(kTextBytes), kTriggerKeys)},
      {"authenticationRef", reference},
  });
  // Open, because it differs by kind and by KEDA's version.
  const Type spec =
      Type::OpenObject({{"scaleTargetRef", reference}, {"triggers", Type::List(trigger, kTriggers)}});
  return Type::Object({{"apiVersion", Type::String(kLabelKeyBytes)},
                       {"kind", Word()},
                       {"metadata", metadata},
                       {"spec", spec},
                       {"status", Type::Dyn()}});
}

Type RequestType() {
  const Type kind = Type::Object({{"group", ObjectName()}, {"version", Word()}, {"kind", Word()}});
  const Type resource = Type::Object({{"group", ObjectName()}, {"version", Word()}, {"resource", Word()}});
  const Type user = Type::Object({{"username", Type::String(kImageBytes)},
                                  {"uid", ObjectName()},
                                  {"groups", Type::List(ObjectName(), kGroups)},
                                  {"extra", Type::Dyn()}});
  return Type::Object({{"uid", Word()},
                       {"kind", kind},
                       {"resource", resource},
                       {"subResource", Word()},
                       {"requestKind", kind},
                       {"requestResource", resource},
                       {"requestSubResource", Word()},
                       {"name", ObjectName()},
                       {"namespace", Word()},
                       {"operation", Word()},
                       {"userInfo", user},
                       {"dryRun", Type::Bool()},
                       {"options", Type::Dyn()}});
}

Type NamespaceType() {
  return Type::Object(
      {{"metadata",
        Type::Object({{"name", Word()}, {"labels", LabelMap()}, {"annotations", AnnotationMap()}})}});
}

Type ScalingType() {
  return Type::Object(
      {{"min", Type::Int()}, {"max", Type::Int()}, {"triggerTypes", Type::List(Word(), kTriggers)}});
}

Type WorkloadType() {
  const Type container =
      Type::Object({{"name", Word()},
                    {"image", Type::String(kImageBytes)},
                    {"requests", Type::Map(Type::String(kLabelKeyBytes), Word(), kResources)}});
  return Type::Object({{"kind", Word()},
                       {"name", ObjectName()},
                       {"labels", LabelMap()},
                       {"nodeSelector", LabelMap()},
                       {"containers", Type::List(container, kContainers)}});
}

}  // namespace

const std::vector<cel::Variable>& DeclaredVariables() {
  static const std::vector<cel::Variable> variables = {
      {"object", ObjectType()},   {"oldObject", ObjectType()},
      {"request", RequestType()}, {"namespaceObject", NamespaceType()},
      {"scaling", ScalingType()}, {"workload", WorkloadType()},
  };
  return variables;
}

}  // namespace scalegate::policy
