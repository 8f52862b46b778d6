#include "resources/subject.h"

#include <algorithm>

#include "base/text.h"
#include "resources/function/function.h"

namespace scalegate {
namespace {

std::string_view OrElse(std::string_view text, std::string_view fallback) {
  return text.empty() ? fallback : text;
}

// client-go's REST mapper, which KEDA and the HPA use, also knows each kind in lower case.
std::string_view ProperKind(std::string_view group, std::string_view kind) {
  if (group != "apps" || kind.empty() || kind.front() < 'a') return kind;
  for (const std::string_view proper : kAppsKinds) {
    if (kind == Lower(proper)) return proper;
  }
  return kind;
}

// An empty apiVersion or kind means what it means to KEDA.
std::optional<Target> MakeTarget(const Value& reference, const Field& name, std::string_view ns,
                                 bool is_hpa = false) {
  if (name.string().empty()) return std::nullopt;
  // An HPA takes an empty apiVersion for the core group, whose only workload this is.
  const bool is_core = reference["kind"] == "ReplicationController" && is_hpa;
  const std::string_view api_version = OrElse(reference["apiVersion"].string(), is_core ? "v1" : "apps/v1");
  const std::string_view kind =
      ProperKind(GroupOf(api_version), OrElse(reference["kind"].string(), "Deployment"));
  return Target{
      {std::string(GroupOf(api_version)), std::string(kind), std::string(ns), std::string(name.string())},
      std::string(api_version),
      name};
}

std::optional<Bounds> FindBounds(Kind kind, const Field& spec) {
  const ScalerFields& fields = Info(kind).scaler;
  if (fields.max.empty()) return std::nullopt;
  const Field min_field = spec.Walk(fields.min);
  const Field max_field = spec.Walk(fields.max);
  int64_t min = min_field.integer().value_or(0);
  int64_t max = max_field.integer().value_or(kKedaDefaultMax);
  if (kind == Kind::kHorizontalPodAutoscaler) {
    // An HPA must state its maximum, so the implicit one only has to agree with the minimum.
    min = min_field.integer().value_or(1);
    max = max_field.integer().value_or(min);
  } else if (kind == Kind::kFunction && Function(spec).deployer() == Deployer::kKeda) {
    min = min_field.integer().value_or(kFunctionDefaultMin);
    max = max_field.integer().value_or(std::max(kFunctionDefaultMax, min));
  } else if (kind == Kind::kFunction) {
    if (Function(spec).deployer() != Deployer::kKnative) return std::nullopt;
    if (max_field.integer().value_or(0) == 0) max = Subject::kUnlimited;
  }
  return Bounds{min, max, min_field, max_field};
}

Field FindTriggers(Kind kind, const Field& spec) {
  const std::string_view path = Info(kind).scaler.triggers;
  return path.empty() ? Field(Value::Null()) : spec.Walk(path);
}

}  // namespace

Subject::Subject(Kind kind, std::string_view ns, const Value& object)
    : kind_(kind),
      key_(KeyOf(kind, ns, object["metadata"]["name"].string())),
      root_(object),
      spec_(root_["spec"]),
      annotations_(root_["metadata"]["annotations"]),
      triggers_(FindTriggers(kind, spec_)),
      bounds_(FindBounds(kind, spec_)) {
  if (kind == Kind::kFunction) {
    if (Function(spec_).deployer() == Deployer::kKeda) target_ = MakeTarget(Value::Null(), name(), ns);
  } else if (const std::string_view path = Info(kind).scaler.target; !path.empty()) {
    const Field reference = spec_.Walk(path);
    target_ = MakeTarget(reference.value(), reference["name"], ns, kind == Kind::kHorizontalPodAutoscaler);
  }
}

bool Subject::IsManagedHpa() const {
  return kind_ == Kind::kHorizontalPodAutoscaler && !OwnerName(Kind::kScaledObject).empty();
}

bool Subject::OnlyRoutes() const {
  return kind_ == Kind::kHttpScaledObject &&
         (annotation("httpscaledobject.keda.sh/skip-scaledobject-creation").string() == "true" ||
          annotation("httpscaledobject.keda.sh/orphan-scaledobject").string() == "true");
}

std::string_view Subject::OwnerName(Kind owner) const {
  for (const Value& reference : object()["metadata"]["ownerReferences"].items()) {
    if (reference["controller"] == true &&
        FindJudgedKind(GroupOf(reference["apiVersion"].string()), reference["kind"].string()) == owner) {
      return reference["name"].string();
    }
  }
  return {};
}

bool HasOnlyResourceTriggers(const Subject& subject) {
  const std::span<const Value> triggers = subject.triggers().value().items();
  return !triggers.empty() && std::ranges::all_of(triggers, [](const Value& trigger) {
    return IsResourceTrigger(trigger["type"].string());
  });
}

std::optional<ObjectKey> AuthenticationKey(const Subject& subject, const Field& trigger) {
  const Value& reference = trigger.value()["authenticationRef"];
  if (reference["name"].string().empty()) return std::nullopt;
  const std::string_view written =
      OrElse(reference["kind"].string(), Info(Kind::kTriggerAuthentication).name);
  for (const Kind kind : {Kind::kTriggerAuthentication, Kind::kClusterTriggerAuthentication}) {
    if (written == Info(kind).name) return KeyOf(kind, subject.key().ns, reference["name"].string());
  }
  return std::nullopt;
}

Field HpaNameField(const Subject& subject) {
  return subject.spec().Walk("advanced.horizontalPodAutoscalerConfig.name");
}

bool UsesModifiers(const Subject& subject) {
  return std::ranges::any_of(subject.spec().value()["advanced"]["scalingModifiers"].members(),
                             [](const Member& member) { return !member.value.string().empty(); });
}

}  // namespace scalegate
