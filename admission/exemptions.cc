#include "admission/exemptions.h"

#include <algorithm>

#include "base/names.h"
#include "inventory/ceiling.h"
#include "inventory/scalers.h"
#include "policy/policy_set.h"
#include "resources/changes.h"

namespace scalegate::admission {
namespace {

enum class Ownership {
  kNone,     // No owner that could exempt it is named.
  kUnknown,  // The owner is outside what the view can see.
  kFalse,
  kAltered,  // It is the owner's, with bounds that the owner would not write.
  kGenuine,
};

// The owner whose reference would exempt the object from something.
std::optional<ObjectKey> NamedOwner(const Subject& subject) {
  if (subject.kind() != Kind::kScaledObject && !subject.IsManagedHpa()) return std::nullopt;
  const Kind kind = subject.IsManagedHpa() ? Kind::kScaledObject : Kind::kHttpScaledObject;
  const std::string_view name = subject.OwnerName(kind);
  return name.empty() ? std::nullopt : std::optional(KeyOf(kind, subject.key().ns, name));
}

// The uid is ignored: a matching name, target and bounds suffice.
Ownership CheckOwner(const Subject& subject, inventory::ClusterView& cluster) {
  const std::optional<ObjectKey> key = NamedOwner(subject);
  if (!key) return Ownership::kNone;
  if (!IsDnsSubdomain(key->name)) return Ownership::kFalse;
  const inventory::Lookup<inventory::Scaler> lookup = cluster.FindScaler(*key);
  if (lookup.found == nullptr) return lookup.absent ? Ownership::kFalse : Ownership::kUnknown;
  const inventory::Scaler& owner = *lookup.found;
  const bool is_hpa = subject.IsManagedHpa();
  if (!subject.target() || subject.target()->key != owner.target ||
      subject.key().name != (is_hpa ? inventory::HpaName(owner) : owner.key.name)) {
    return Ownership::kFalse;
  }
  if (!is_hpa) return Ownership::kGenuine;  // A ScaledObject's bounds are judged whoever owns it.
  // KEDA scales to zero itself, and gives the HPA 1. Until a workload has reached its paused count, KEDA sets
  // both bounds to that count.
  const Bounds bounds = subject.bounds().value();
  const bool is_usual = bounds.max <= owner.max && bounds.min <= std::max<int64_t>(owner.min, 1);
  const bool is_pinned = owner.paused && bounds.min == bounds.max && bounds.max <= owner.ceiling;
  return is_usual || is_pinned ? Ownership::kGenuine : Ownership::kAltered;
}

// An HPA goes on working until it is gone. KEDA's operators rewrite the spec as they drop a finalizer, so of
// their kinds only the bounds, the ceiling and the target count. The chart's match condition compares the
// same fields.
bool ChangesWhileDeleted(const Subject& old, const Subject& updated) {
  if (updated.kind() == Kind::kHorizontalPodAutoscaler) return ChangesSpec(old, updated);
  if (inventory::MostAddedToSum(updated, old) > 0) return true;
  const std::optional<Bounds> before = old.bounds();
  const std::optional<Bounds> after = updated.bounds();
  return after && (!before || before->min != after->min || before->max != after->max);
}

// KEDA's operator labels each ScaledObject with its name, and cannot run one that refuses the label.
Value LabelsBesideKedas(const Subject& subject) {
  constexpr std::string_view kNameLabel = "scaledobject.keda.sh/name";
  Object labels;
  for (const Member& label : subject.object()["metadata"]["labels"].members()) {
    if (label.key != kNameLabel || label.value.string() != subject.key().name) labels.push_back(label);
  }
  return labels;
}

bool ChangesMetadata(const Subject& old, const Subject& updated) {
  return LabelsBesideKedas(old) != LabelsBesideKedas(updated) ||
         old.object()["metadata"]["annotations"] != updated.object()["metadata"]["annotations"];
}

// `kubectl delete --cascade=orphan` hangs unless it may remove owner references.
bool IsFromGarbageCollector(const Request& request) {
  const Value& user = request.attributes["userInfo"]["username"];
  return user == "system:serviceaccount:kube-system:generic-garbage-collector" ||
         user == "system:kube-controller-manager";
}

Value WithoutExemptions(Value object, bool keep_owners) {
  if (Value* metadata = object.FindMutable("metadata")) {
    metadata->Erase("deletionTimestamp");
    if (!keep_owners) metadata->Erase("ownerReferences");
  }
  return object;
}

}  // namespace

RequestAfterExemptions::RequestAfterExemptions(const Request& request, const Settings& settings,
                                               inventory::ClusterView& cluster)
    : subject_(request.subject()), old_subject_(request.old_subject()) {
  const Subject& subject = subject_;
  const std::optional<Subject>& old = old_subject_;
  if (subject.IsBeingDeleted() && !(old && ChangesWhileDeleted(*old, subject))) return;
  const bool had_owner = old && NamedOwner(*old);
  if (old && !ChangesScaling(*old, subject)) {
    only_relabels_ = NamedOwner(*old) == NamedOwner(subject);
    if (only_relabels_ ? !(settings.policies.reads_metadata() && ChangesMetadata(*old, subject))
                       : IsFromGarbageCollector(request))
      return;
  }

  const Ownership ownership = CheckOwner(subject, cluster);
  // Offline, an owner that is not among the manifests is trusted.
  has_unread_owner_ =
      ownership == Ownership::kUnknown && cluster.coverage() == inventory::ClusterView::Coverage::kCluster;
  has_false_owner_ = has_unread_owner_ || ownership == Ownership::kFalse || ownership == Ownership::kAltered;
  if (subject.IsManagedHpa() && !has_false_owner_) return;
  if (!subject.IsBeingDeleted() && !has_false_owner_ && !(had_owner && ownership == Ownership::kNone)) {
    request_.emplace(request);
    return;
  }

  // An update that ends an exemption is judged as a create, since the stored object never was.
  const bool ends_exemption =
      had_owner && (ownership == Ownership::kNone ||
                    (ownership == Ownership::kFalse && CheckOwner(*old, cluster) != Ownership::kFalse));
  object_ = WithoutExemptions(request.object, !has_false_owner_);
  if (old && !ends_exemption) old_object_ = WithoutExemptions(request.old_object, !has_false_owner_);
  request_.emplace(Request{request.kind, request.ns, object_, old_object_, request.attributes,
                           request.dry_run, request.offline, request.func_yaml});
  subject_ = request_->subject();
  old_subject_ = request_->old_subject();
}

}  // namespace scalegate::admission
