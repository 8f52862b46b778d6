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
  for (const std::string_view proper : {"Deployment", "StatefulSet", "ReplicaSet"}) {
    if (kind == Lower(proper)) return proper;
  }
  return kind;
}

// An empty apiVersion or kind means what it means to KEDA.
std::optional<Target> MakeTarget(const Value& reference, const Field& name, std::string_view ns) {
  if (name.string().empty()) return std::nullopt;
  const std::string_view api_version = OrElse(reference["apiVersion"].string(), "apps/v1");
  const std::string_view kind =
      ProperKind(GroupOf(api_version), OrElse(reference["kind"].string(), "Deployment"));
  return Target{
      {std::string(GroupOf(api_version)), std::string(kind), std::string(ns), std::string(name.string())},
      std::string(api_version),
      name};
}

Bounds ReadBounds(const Field& min, int64_t implicit_min, const Field& max, int64_t implicit_max) {
  return {min.integer().value_or(implicit_min), max.integer().value_or(implicit_max), min, max};
}

std::optional<Bounds> FunctionBounds(const Function& function) {
  const Field min = function.scale()["min"];
  const Field max = function.scale()["max"];
  if (function.deployer() == Deployer::kKeda) {
    return ReadBounds(min, kFunctionDefaultMin, max,
                      std::max(kFunctionDefaultMax, min.integer().value_or(0)));
  }
  if (function.deployer() != Deployer::kKnative) return std::nullopt;
  Bounds bounds = ReadBounds(min, 0, max, 0);
  if (bounds.max == 0) bounds.max = Subject::kUnlimited;
  return bounds;
}

}  // namespace

Subject::Subject(Kind kind, std::string_view ns, const Value& object)
    : kind_(kind),
      key_(KeyOf(kind, ns, object["metadata"]["name"].string())),
      root_(object),
      spec_(root_["spec"]) {
  if (kind == Kind::kFunction) {
    if (Function(spec_).deployer() == Deployer::kKeda) target_ = MakeTarget(Value::Null(), name(), ns);
  } else if (kind == Kind::kScaledObject || kind == Kind::kHttpScaledObject ||
             kind == Kind::kHorizontalPodAutoscaler) {
    const Field reference = spec_["scaleTargetRef"];
    target_ = MakeTarget(reference.value(), reference["name"], ns);
  }
}

std::optional<Bounds> Subject::bounds() const {
  switch (kind_) {
    case Kind::kFunction:
      return FunctionBounds(Function(spec_));
    case Kind::kScaledObject:
    case Kind::kScaledJob:
      return ReadBounds(spec_["minReplicaCount"], 0, spec_["maxReplicaCount"], kKedaDefaultMax);
    case Kind::kHttpScaledObject:
      return ReadBounds(spec_["replicas"]["min"], 0, spec_["replicas"]["max"], kKedaDefaultMax);
    case Kind::kHorizontalPodAutoscaler:
      // An HPA must state its maximum, so the implicit one only has to agree with the minimum.
      return ReadBounds(spec_["minReplicas"], 1, spec_["maxReplicas"],
                        spec_["minReplicas"].integer().value_or(1));
    default:
      return std::nullopt;
  }
}

Field Subject::triggers() const {
  return kind_ == Kind::kFunction ? Function(spec_).keda()["triggers"] : spec_["triggers"];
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
    if (FindJudgedKind(GroupOf(reference["apiVersion"].string()), reference["kind"].string()) == owner) {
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

bool UsesModifiers(const Subject& subject) {
  return std::ranges::any_of(subject.spec().value()["advanced"]["scalingModifiers"].members(),
                             [](const Member& member) { return !member.value.string().empty(); });
}

}  // namespace scalegate
