#include "policy/variables.h"

#include <algorithm>
#include <initializer_list>
#include <memory>

#include "inventory/scaling.h"

namespace scalegate::policy {
namespace {

cel::Value Adapt(const Value& value);

class ArrayAdaptor : public cel::ListAdaptor {
 public:
  cel::Value At(const void* data, size_t index) const override {
    return Adapt(static_cast<const Value*>(data)->At(index));
  }
};

class ObjectAdaptor : public cel::MapAdaptor {
 public:
  cel::Entry EntryAt(const void* data, size_t index) const override {
    const Member& member = static_cast<const Value*>(data)->members()[index];
    return {cel::Value::String(member.key), Adapt(member.value)};
  }

  std::optional<cel::Value> Find(const void* data, size_t, const cel::Value& key) const override {
    if (!key.is(cel::Kind::kString)) return std::nullopt;
    // The API server drops a null member, so a manifest's must read as absent too.
    const Value& member = (*static_cast<const Value*>(data))[key.text()];
    return member.is_null() ? std::nullopt : std::optional(Adapt(member));
  }
};

const ArrayAdaptor kArrayAdaptor;
const ObjectAdaptor kObjectAdaptor;

cel::Value Adapt(const Value& value) {
  switch (value.type()) {
    case Value::Type::kNull:
      break;
    case Value::Type::kBool:
      return cel::Value::Bool(*value.boolean());
    case Value::Type::kInteger:
      return cel::Value::Int(*value.integer());
    case Value::Type::kDouble:
      return cel::Value::Double(*value.number());
    case Value::Type::kString:
      return cel::Value::String(value.string());
    case Value::Type::kArray:
      return cel::Value::List(kArrayAdaptor, &value, value.items().size());
    case Value::Type::kObject:
      return cel::Value::Map(kObjectAdaptor, &value, value.members().size());
  }
  return {};
}

template <typename T, typename Range, typename Convert>
std::span<const T> Collect(cel::Arena& arena, const Range& range, Convert convert) {
  const std::span<T> room = arena.Allocate<T>(range.size());
  T* next = room.data();
  for (const auto& element : range) std::construct_at(next++, convert(element));
  return room;
}

using Named = std::pair<std::string_view, cel::Value>;

cel::Value Record(cel::Arena& arena, std::initializer_list<Named> fields) {
  return cel::Value::Map(Collect<cel::Entry>(arena, fields, [](const Named& field) {
    return cel::Entry{cel::Value::String(field.first), field.second};
  }));
}

cel::Value AdaptLabels(cel::Arena& arena, const inventory::Labels& labels) {
  return cel::Value::Map(Collect<cel::Entry>(arena, labels, [](const auto& label) {
    return cel::Entry{cel::Value::String(label.first), cel::Value::String(label.second)};
  }));
}

cel::Value AdaptContainers(cel::Arena& arena, const std::vector<inventory::Container>& containers) {
  const auto adapt_request = [&](const auto& request) {
    return cel::Entry{cel::Value::String(request.first),
                      cel::Value::String(arena.Copy(request.second.ToString()))};
  };
  return cel::Value::List(Collect<cel::Value>(arena, containers, [&](const inventory::Container& container) {
    return Record(arena, {{"name", cel::Value::String(container.name)},
                          {"image", cel::Value::String(container.image)},
                          {"requests",
                           cel::Value::Map(Collect<cel::Entry>(arena, container.requests, adapt_request))}});
  }));
}

}  // namespace

cel::Value ReviewVariables::Resolve(size_t variable) {
  std::optional<cel::Value>& value = values_[variable];
  if (value) return *value;
  switch (variable) {
    case kObjectVariable:
      return value.emplace(BuildObject());
    case kOldObjectVariable:
      return value.emplace(Adapt(input_.old_object));
    case kRequestVariable:
      return value.emplace(BuildRequest());
    case kNamespaceVariable:
      return value.emplace(BuildNamespace());
    case kScalingVariable:
      return value.emplace(BuildScaling());
    default:
      return value.emplace(BuildWorkload());
  }
}

cel::Value ReviewVariables::Unknown(size_t variable) {
  unknown_[variable] = true;
  return cel::Value::Error("not known to this review");
}

cel::Value ReviewVariables::BuildObject() {
  const Value& object = input_.subject.object();
  if (!object["metadata"].is_object() || !object["metadata"]["namespace"].is_null()) return Adapt(object);
  // A manifest may leave its namespace to kubectl.
  completed_object_ = object;
  completed_object_.FindMutable("metadata")->Set("namespace", input_.subject.key().ns);
  return Adapt(completed_object_);
}

cel::Value ReviewVariables::BuildRequest() {
  return input_.attributes.is_null() ? Unknown(kRequestVariable) : Adapt(input_.attributes);
}

cel::Value ReviewVariables::BuildNamespace() {
  const std::string& name = input_.subject.key().ns;
  const inventory::Namespace* found = input_.cluster.FindNamespace(name).found;
  const cel::Value metadata =
      Record(arena_,
             {{"name", cel::Value::String(name)},
              {"labels", found != nullptr ? AdaptLabels(arena_, found->labels) : Unknown(kNamespaceVariable)},
              {"annotations",
               found != nullptr ? AdaptLabels(arena_, found->annotations) : Unknown(kNamespaceVariable)}});
  return Record(arena_, {{"metadata", metadata}});
}

cel::Value ReviewVariables::BuildScaling() {
  std::vector<std::string_view> names;
  for (const inventory::TriggerType& type : inventory::TriggerTypes(input_.subject, http_scalers_)) {
    names.push_back(type.name);
    if (type.asks_add_on) names.emplace_back("http");
  }
  const auto types = Collect<cel::Value>(arena_, names, cel::Value::String);
  return Record(arena_, {{"min", cel::Value::Int(bounds_.min)},
                         {"max", cel::Value::Int(bounds_.max)},
                         {"triggerTypes", cel::Value::List(types)}});
}

cel::Value ReviewVariables::BuildWorkload() {
  const Subject& subject = input_.subject;
  const inventory::Workload* workload = nullptr;
  if (subject.kind() == Kind::kScaledJob) {
    workload = &job_.emplace(inventory::JobWorkload(subject));
  } else if (subject.target()) {
    const inventory::Lookup<inventory::Workload> lookup = input_.cluster.FindWorkload(*subject.target());
    workload = lookup.found;
    if (workload == nullptr && !lookup.absent && !input_.cluster.FindKind(*subject.target()).absent) {
      return Unknown(kWorkloadVariable);
    }
  }
  if (workload == nullptr) return {};

  const inventory::PodTemplate* pod =
      workload->pod && !workload->pod->containers.empty() ? &*workload->pod : nullptr;
  return Record(
      arena_, {{"kind", cel::Value::String(workload->key.kind)},
               {"name", cel::Value::String(workload->key.name)},
               {"labels", workload->pod ? AdaptLabels(arena_, workload->labels) : Unknown(kWorkloadVariable)},
               {"nodeSelector",
                pod != nullptr ? AdaptLabels(arena_, pod->node_selector) : Unknown(kWorkloadVariable)},
               {"containers",
                pod != nullptr ? AdaptContainers(arena_, pod->containers) : Unknown(kWorkloadVariable)}});
}

}  // namespace scalegate::policy
