#include "inventory/scalers.h"

#include <algorithm>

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

}  // namespace

bool IsMadeFrom(const Scaler& child, const Scaler& parent) {
  const std::string& name = parent.key.name;
  if (parent.key.Is(Kind::kFunction)) {
    if (child.key.Is(Kind::kHttpScaledObject)) return child.key.name == name;
    return child.key.Is(Kind::kScaledObject) &&
           (child.http_owner == name || child.key.name == name + std::string(kKafkaScalerSuffix));
  }
  if (parent.key.Is(Kind::kHttpScaledObject)) return child.http_owner == name;
  return parent.adopts_hpa && child.key.Is(Kind::kHorizontalPodAutoscaler) &&
         child.key.name == HpaName(parent);
}

std::optional<Scaler> SummarizeScaler(const Subject& subject) {
  const bool is_job = subject.kind() == Kind::kScaledJob;
  if (!is_job && !subject.target()) return std::nullopt;
  if (subject.IsBeingDeleted() || subject.IsManagedHpa() || OptsOut(subject)) return std::nullopt;

  const Bounds bounds = subject.bounds().value();
  Scaler scaler;
  scaler.key = subject.key();
  scaler.target = is_job ? subject.key() : subject.target()->key;
  scaler.min = Replicas(bounds.min);
  scaler.max = Replicas(bounds.max);
  scaler.authentications = NamedAuthentications(subject);
  scaler.replaces = subject.annotation(kReplacesAnnotation).string();
  if (subject.kind() == Kind::kScaledObject) {
    scaler.hpa_name = HpaNameField(subject).string();
    scaler.http_owner = subject.OwnerName(Kind::kHttpScaledObject);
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
  const bool replaces = !newcomer.replaces.empty() &&
                        (newcomer.replaces == existing.key.name || newcomer.replaces == existing.http_owner);
  return replaces ? Relation::kReplaces : Relation::kConflict;
}

std::string HpaName(const Scaler& scaled_object) {
  return scaled_object.hpa_name.empty() ? std::string(kDefaultHpaPrefix) + scaled_object.key.name
                                        : scaled_object.hpa_name;
}

}  // namespace scalegate::inventory
