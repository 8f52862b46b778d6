#include <algorithm>

#include <fmt/core.h>

#include "base/names.h"
#include "base/wording.h"
#include "inventory/scalers.h"
#include "validation/workload/rules.h"

namespace scalegate::validation {

constexpr Rule kOneScalerPerWorkload = {
    .id = "one-scaler-per-workload",
    .severity = Severity::kDeny,
    .what = "A second ScaledObject, HTTPScaledObject, HPA or keda-deployed Function on one workload.",
    .why =
        "Two HPAs on one workload block each other. Objects that are made from one another count once. To "
        "rename a scaler, annotate the new one with `scalegate.dev/replaces: OLD-NAME`. To take over an HPA, "
        "use KEDA's `scaledobject.keda.sh/transfer-hpa-ownership` annotation together with the HPA's name.",
    .bad = "kind: HorizontalPodAutoscaler\n---\nkind: ScaledObject",
    .good = R"(kind: HorizontalPodAutoscaler
---
kind: ScaledObject
metadata: {annotations: {scaledobject.keda.sh/transfer-hpa-ownership: "true"}}
spec: {advanced: {horizontalPodAutoscalerConfig: {name: orders}}})",
};

namespace {

constexpr Rule kReplacedScalerRemains = {
    .id = "replaced-scaler-remains",
    .severity = Severity::kWarn,
    .what = "A scaler that `scalegate.dev/replaces` names and that still exists.",
    .why = "The two block each other until the old one is deleted.",
    .bad = R"(kind: ScaledObject
metadata: {name: orders-old}
---
kind: ScaledObject
metadata: {annotations: {scalegate.dev/replaces: orders-old}})",
    .good = "kind: ScaledObject\nmetadata: {annotations: {scalegate.dev/replaces: orders-old}}",
};

#define HPA_NAMED_SHOP                              \
  "kind: ScaledObject\nmetadata: {name: billing}\n" \
  "spec: {scaleTargetRef: {name: billing}, advanced: {horizontalPodAutoscalerConfig: {name: shop}}}\n---\n"

constexpr Rule kHpaNameTaken = {
    .id = "hpa-name-taken",
    .severity = Severity::kDeny,
    .what = "An HPA name that the scaler of another workload uses.",
    .why = "The two would keep overwriting one HPA.",
    .bad =
        HPA_NAMED_SHOP "kind: ScaledObject\nspec: {advanced: {horizontalPodAutoscalerConfig: {name: shop}}}",
    .good = HPA_NAMED_SHOP "kind: ScaledObject",
};

std::string_view FixForRival(Kind kind, const ObjectKey& rival) {
  if (kind == Kind::kScaledObject && rival.Is(Kind::kScaledObject)) return "add these triggers to it";
  if (kind == Kind::kScaledObject && rival.Is(Kind::kHorizontalPodAutoscaler)) {
    return "delete it, adopt it with scaledobject.keda.sh/transfer-hpa-ownership";
  }
  if (kind == Kind::kHttpScaledObject && rival.Is(Kind::kScaledObject)) {
    return "only route, with httpscaledobject.keda.sh/skip-scaledobject-creation=true";
  }
  return rival.Is(Kind::kFunction) ? "change that Function's spec.scale instead" : "delete it first";
}

Finding& ReportConflict(const Subject& subject, const inventory::Scaler& self, const inventory::Scaler& rival,
                        Report& report) {
  if (!self.adopts_hpa || !rival.key.Is(Kind::kHorizontalPodAutoscaler)) {
    return ReportSecondScaler(subject, rival.key, report);
  }
  Finding& finding = report.Add(kOneScalerPerWorkload, HpaNameField(subject),
                                fmt::format("KEDA would build a second HPA, {}, instead of adopting {}",
                                            Quote(inventory::HpaName(self)), rival.key.ToString()),
                                fmt::format("set it to {}", Quote(rival.key.name)));
  finding.basis = Basis::kCluster;
  return finding.RestsOn(rival.key.ToString());
}

void CheckHpaName(const Subject& subject, const inventory::Scaler& self, inventory::ClusterView& cluster,
                  Report& report) {
  const std::string name = inventory::HpaName(self);
  for (const inventory::Scaler& other : cluster.OtherUsersOfHpaName(name, self.key)) {
    if (other.target == self.target || inventory::Relate(self, other) != inventory::Relation::kConflict)
      continue;
    report
        .Add(kHpaNameTaken, HpaNameField(subject),
             fmt::format("the HPA name {} is taken by {}, which scales {}", Quote(name), other.key.ToString(),
                         other.target.ToString()),
             "choose another name")
        .RestsOn(other.key.ToString())
        .basis = Basis::kCluster;
  }
}

// The workload's other scalers. Of several that are made from one another, only the topmost is listed.
std::vector<inventory::Scaler> Rivals(const inventory::Scaler& self, inventory::ClusterView& cluster) {
  std::vector<inventory::Scaler> others = cluster.OtherScalersOf(self.target, self.key);
  std::erase_if(others, [&](const inventory::Scaler& other) {
    return inventory::Relate(self, other) == inventory::Relation::kChain;
  });
  std::vector<inventory::Scaler> roots;
  for (const inventory::Scaler& other : others) {
    if (std::ranges::none_of(
            others, [&](const inventory::Scaler& parent) { return inventory::IsMadeFrom(other, parent); }))
      roots.push_back(other);
  }
  return roots;
}

// The HTTP add-on changes its ScaledObject by trying to create it, and patches only if told that it exists.
// Denying that create would block every edit, a pause too, where the workload already has two scalers.
bool IsStoredByHttpAddOn(const inventory::Scaler& self, inventory::ClusterView& cluster) {
  if (self.http_owner.empty()) return false;
  return std::ranges::any_of(cluster.OtherScalersOf(self.target, {}), [&](const inventory::Scaler& stored) {
    return stored.key == self.key && stored.http_owner == self.http_owner;
  });
}

void CheckOneScaler(const RuleInput& input, Report& report) {
  const Subject& subject = input.subject;
  const std::optional<inventory::Scaler> self = inventory::SummarizeScaler(subject);
  if (!self) return;
  for (const inventory::Scaler& other : Rivals(*self, input.cluster)) {
    if (inventory::Relate(*self, other) == inventory::Relation::kReplaces) {
      report
          .Add(kReplacedScalerRemains, subject.target()->name,
               fmt::format("{} still scales {}, and the two block each other", other.key.ToString(),
                           self->target.ToString()),
               "delete it to finish the replacement")
          .RestsOn(other.key.ToString())
          .basis = Basis::kCluster;
    } else {
      // A scaler that another replaces may be updated, but not created again.
      const bool is_replaced = inventory::Relate(other, *self) == inventory::Relation::kReplaces &&
                               input.cluster.inventory().Get(self->key).has_value();
      if (is_replaced) continue;
      Finding& conflict = ReportConflict(subject, *self, other, report);
      if (IsStoredByHttpAddOn(*self, input.cluster)) conflict.severity = Severity::kWarn;
    }
  }
  if (subject.kind() == Kind::kScaledObject) CheckHpaName(subject, *self, input.cluster, report);
}

constexpr const Rule* kRules[] = {&kOneScalerPerWorkload, &kReplacedScalerRemains, &kHpaNameTaken};

}  // namespace

Finding& ReportSecondScaler(const Subject& subject, const ObjectKey& rival, Report& report) {
  const Target& target = subject.target().value();
  Finding& finding =
      report.Add(kOneScalerPerWorkload, target.name,
                 fmt::format("{} is already scaled by {}", target.key.ToString(), rival.ToString()),
                 fmt::format("{}, or annotate this one with {}={}", FixForRival(subject.kind(), rival),
                             kReplacesAnnotation, Printable(rival.name, kMaxNameLength)));
  finding.basis = Basis::kCluster;
  return finding.RestsOn(Array{target.key.kind, rival.kind, rival.name});
}

constexpr RuleSet kOneScalerRules = {
    .title = "One scaler per workload",
    .kinds = {Kind::kFunction, Kind::kScaledObject, Kind::kHttpScaledObject, Kind::kHorizontalPodAutoscaler},
    .rules = kRules,
    .check = CheckOneScaler};

}  // namespace scalegate::validation
