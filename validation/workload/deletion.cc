#include "validation/workload/deletion.h"

#include <fmt/core.h>

#include "base/wording.h"
#include "inventory/scalers.h"

namespace scalegate::validation {

constexpr Rule kDeletesAdoptedHpa = {
    .id = "deletes-adopted-hpa",
    .severity = Severity::kWarn,
    .what = "The deletion of a ScaledObject that took over an existing HPA.",
    .why =
        "KEDA made itself the HPA's owner, so the garbage collector deletes the HPA too, and the workload is "
        "left with no scaler. `kubectl delete --cascade=orphan` keeps it.",
    .bad = R"(kind: ScaledObject
metadata: {annotations: {scaledobject.keda.sh/transfer-hpa-ownership: "true"}}
spec: {advanced: {horizontalPodAutoscalerConfig: {name: orders}}})",
    .good = "kind: ScaledObject",
};

namespace {

// The annotation is needed only for the takeover, and may be gone. Then the HPA's age shows it.
bool HasAdoptedHpa(const Subject& subject, const inventory::Scaler& scaler, inventory::ClusterView& cluster) {
  if (scaler.adopts_hpa) return true;
  if (scaler.hpa_name.empty()) return false;
  const Value* hpa =
      cluster.FindObject(KeyOf(Kind::kHorizontalPodAutoscaler, scaler.key.ns, scaler.hpa_name)).found;
  // The API server writes these in UTC, so they sort as text.
  const auto created = [](const Value& object) { return object["metadata"]["creationTimestamp"].string(); };
  return hpa != nullptr && created(*hpa) < created(subject.object()) &&
         Subject(Kind::kHorizontalPodAutoscaler, scaler.key.ns, *hpa).OwnerName(Kind::kScaledObject) ==
             scaler.key.name;
}

constexpr const Rule* kRules[] = {&kDeletesAdoptedHpa};

}  // namespace

constexpr RuleSet kDeletionRules = {.title = "Deletions", .kinds = {Kind::kScaledObject}, .rules = kRules};

void CheckDeletion(const Subject& scaled_object, inventory::ClusterView& cluster, Report& report) {
  const std::optional<inventory::Scaler> scaler = inventory::SummarizeScaler(scaled_object);
  // KEDA has deleted the HPA of a paused scaler already.
  if (!scaler || scaler->paused || !HasAdoptedHpa(scaled_object, *scaler, cluster)) return;
  report.Add(
      kDeletesAdoptedHpa, HpaNameField(scaled_object),
      fmt::format("the HPA {} that it adopted is deleted with it, so {} has no scaler",
                  Quote(inventory::HpaName(*scaler)), scaler->target.ToString()),
      "apply the HPA's manifest again once it is gone; kubectl delete --cascade=orphan would have kept it");
}

}  // namespace scalegate::validation
