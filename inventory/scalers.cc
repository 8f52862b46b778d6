#include "inventory/scalers.h"

#include <algorithm>

#include "base/text.h"
#include "inventory/ceiling.h"
#include "resources/function/function.h"

namespace scalegate::inventory {
namespace {

// Keeps sums over a namespace from overflowing, whatever was stored.
int64_t Replicas(int64_t count) { return std::clamp<int64_t>(count, 0, INT32_MAX); }

std::vector<ObjectKey> NamedAuthentications(const Subject& subject) {
  constexpr size_t kMaxAuthentications = 16;
  std::vector<ObjectKey> keys;
  const Field triggers = subject.triggers();
  for (size_t index = 0; index < triggers.value().items().size() && keys.size() < kMaxAuthentications;
       ++index) {
    std::optional<ObjectKey> key = AuthenticationKey(subject, triggers.At(index));
    if (key && std::ranges::find(keys, *key) == keys.end()) keys.push_back(*std::move(key));
  }
  return keys;
}

bool OptsOut(const Subject& subject) {
  return subject.OnlyRoutes() ||
         (subject.kind() == Kind::kHorizontalPodAutoscaler &&
          subject.annotation("validations.keda.sh/hpa-ownership").string() == "false");
}

// Without an owner reference, the add-on's ScaledObject is known by its trigger.
std::string_view HttpOwner(const Subject& scaled_object) {
  const std::string_view owner = scaled_object.OwnerName(Kind::kHttpScaledObject);
  const std::string_view named =
      scaled_object.triggers().value().At(0)["metadata"]["httpScaledObject"].string();
  return owner.empty() && named == scaled_object.key().name ? named : owner;
}

// KEDA sets the first label on every ScaledObject and copies it to the HPA, unless it is told not to.
std::string_view LabelledScaledObject(const Subject& hpa) {
  const Value& labels = hpa.object()["metadata"]["labels"];
  if (const Value& name = labels["scaledobject.keda.sh/name"]; name.is_string()) return name.string();
  return labels["app.kubernetes.io/managed-by"] == "keda-operator"
             ? labels["app.kubernetes.io/part-of"].string()
             : "";
}

// Whether `child` is the ScaledObject of that name, or the HPA that KEDA makes for it by default.
bool IsScaledObjectOrItsHpa(const Scaler& child, const std::string& name) {
  if (child.key.Is(Kind::kScaledObject)) return child.key.name == name;
  return child.scaled_object == name && child.key.name == std::string(kDefaultHpaPrefix) + name;
}

bool Replaces(const Scaler& successor, const Scaler& other) {
  return !successor.replaces.empty() &&
         (successor.replaces == other.key.name || successor.replaces == other.http_owner);
}

}  // namespace

bool IsMadeFrom(const Scaler& child, const Scaler& parent) {
  const std::string& name = parent.key.name;
  if (parent.key.Is(Kind::kFunction)) {
    if (child.key.Is(Kind::kHttpScaledObject)) return child.key.name == name;
    if (IsScaledObjectOrItsHpa(child, name + std::string(kKafkaScalerSuffix))) return true;
    // A user's own ScaledObject may well have the Function's name.
    return child.key.Is(Kind::kScaledObject) ? child.http_owner == name : IsScaledObjectOrItsHpa(child, name);
  }
  if (parent.key.Is(Kind::kHttpScaledObject))
    return child.http_owner == name || IsScaledObjectOrItsHpa(child, name);
  return child.key.Is(Kind::kHorizontalPodAutoscaler) && parent.key.Is(Kind::kScaledObject) &&
         child.key.name == HpaName(parent) && (parent.adopts_hpa || child.scaled_object == name);
}

// The HTTP add-on copies these annotations to its ScaledObject. KEDA reads what is no boolean as true.
bool IsPaused(const Subject& subject) {
  if (subject.kind() != Kind::kScaledObject && subject.kind() != Kind::kHttpScaledObject) return false;
  const Field paused = subject.annotation(kPausedAnnotation);
  return subject.annotation(kPausedReplicasAnnotation).present() ||
         (paused.present() && ParseGoBool(paused.string()).value_or(true));
}

bool CountsAsScaler(const Subject& subject) {
  return (subject.kind() == Kind::kScaledJob || subject.target()) && !subject.IsBeingDeleted() &&
         !subject.IsManagedHpa() && !OptsOut(subject);
}

std::optional<Scaler> SummarizeScaler(const Subject& subject) {
  if (!CountsAsScaler(subject)) return std::nullopt;
  const Bounds bounds = subject.bounds().value();
  Scaler scaler;
  scaler.key = subject.key();
  scaler.target = subject.target() ? subject.target()->key : subject.key();
  scaler.min = Replicas(bounds.min);
  scaler.max = Replicas(bounds.max);
  scaler.ceiling = FindCeiling(subject).value().pods();
  scaler.authentications = NamedAuthentications(subject);
  scaler.replaces = subject.annotation(kReplacesAnnotation).string();
  scaler.paused = IsPaused(subject);
  if (subject.kind() == Kind::kHorizontalPodAutoscaler) scaler.scaled_object = LabelledScaledObject(subject);
  if (subject.kind() == Kind::kScaledObject) {
    scaler.hpa_name = HpaNameField(subject).string();
    scaler.http_owner = HttpOwner(subject);
    scaler.adopts_hpa = subject.annotation(kTransferHpaAnnotation).string() == "true";
  }
  return scaler;
}

bool ReachesZero(const Subject& subject) {
  const std::optional<Bounds> bounds = subject.bounds();
  return subject.kind() == Kind::kScaledJob || (bounds && bounds->min == 0) ||
         subject.spec()["idleReplicaCount"].integer() == 0;
}

Relation Relate(const Scaler& newcomer, const Scaler& existing) {
  if (newcomer.key == existing.key) return Relation::kSame;
  if (IsMadeFrom(newcomer, existing) || IsMadeFrom(existing, newcomer)) return Relation::kChain;
  if (Replaces(newcomer, existing)) return Relation::kReplaces;
  if (Replaces(existing, newcomer)) return Relation::kReplaced;
  return newcomer.paused || existing.paused ? Relation::kPaused : Relation::kConflict;
}

std::string HpaName(const Scaler& scaled_object) {
  return scaled_object.hpa_name.empty() ? std::string(kDefaultHpaPrefix) + scaled_object.key.name
                                        : scaled_object.hpa_name;
}

}  // namespace scalegate::inventory
