#include <algorithm>

#include <fmt/core.h>

#include "base/names.h"
#include "base/wording.h"
#include "inventory/scalers.h"
#include "resources/function/function.h"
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

constexpr Rule kReplacedScalerRemains = {
    .id = "replaced-scaler-remains",
    .severity = Severity::kDeny,
    .what = "A scaler beside the one that it replaces, by `scalegate.dev/replaces`.",
    .why =
        "The two block each other until one is deleted. A write only gets a warning, since Helm creates "
        "before it deletes, in an upgrade and in a rollback. To `scalegate audit`, a pair that stays is an "
        "error.",
    .bad = R"(kind: ScaledObject
metadata: {name: orders-old}
---
kind: ScaledObject
metadata: {annotations: {scalegate.dev/replaces: orders-old}})",
    .good = "kind: ScaledObject\nmetadata: {annotations: {scalegate.dev/replaces: orders-old}}",
};

namespace {

constexpr Rule kScalerBesidePaused = {
    .id = "scaler-beside-paused",
    .severity = Severity::kWarn,
    .what = "Two scalers on one workload, one of which is paused.",
    .why =
        "KEDA deletes its HPA on a pause, so the other scaler works alone. Resuming is denied until one is "
        "deleted.",
    .bad = R"(kind: ScaledObject
metadata: {annotations: {autoscaling.keda.sh/paused: "true"}}
---
kind: HorizontalPodAutoscaler)",
    .good = "kind: HorizontalPodAutoscaler",
};

constexpr Rule kScaledObjectOverwritten = {
    .id = "scaled-object-overwritten",
    .severity = Severity::kWarn,
    .what = "An HTTPScaledObject and a ScaledObject of yours that have the same name.",
    .why =
        "The HTTP add-on takes over the ScaledObject of its own name, and replaces its target and triggers.",
    .bad = "kind: ScaledObject\n---\nkind: HTTPScaledObject",
    .good = R"(kind: ScaledObject
---
kind: HTTPScaledObject
metadata: {annotations: {httpscaledobject.keda.sh/skip-scaledobject-creation: "true"}})",
};

constexpr Rule kHpaNameTaken = {
    .id = "hpa-name-taken",
    .severity = Severity::kDeny,
    .what = "An HPA name that the scaler of another workload uses.",
    .why = "The two would keep overwriting one HPA.",
    .bad = R"(kind: ScaledObject
metadata: {name: billing}
spec: {scaleTargetRef: {name: billing}, advanced: {horizontalPodAutoscalerConfig: {name: shop}}}
---
kind: ScaledObject
spec: {advanced: {horizontalPodAutoscalerConfig: {name: shop}}})",
    .good = R"(kind: ScaledObject
metadata: {name: billing}
spec: {scaleTargetRef: {name: billing}, advanced: {horizontalPodAutoscalerConfig: {name: shop}}}
---
kind: ScaledObject)",
};

std::string_view FixForRival(Kind kind, const ObjectKey& rival) {
  if (kind == Kind::kScaledObject && rival.Is(Kind::kScaledObject)) return "add these triggers to it";
  if (kind == Kind::kScaledObject && rival.Is(Kind::kHorizontalPodAutoscaler)) {
    return "delete it, adopt it with scaledobject.keda.sh/transfer-hpa-ownership";
  }
  if (kind == Kind::kHttpScaledObject && rival.Is(Kind::kScaledObject)) {
    return "use this one for routing only, by setting "
           "httpscaledobject.keda.sh/skip-scaledobject-creation=true";
  }
  return rival.Is(Kind::kFunction) ? "change that Function's spec.scale instead" : "delete it first";
}

Finding& ReportConflict(const RuleInput& input, const inventory::Scaler& self, const inventory::Scaler& rival,
                        Report& report) {
  const Subject& subject = input.subject;
  // An HPA that was made during a pause is a stop-gap, and not the one that the annotation was meant for.
  const bool resumes = input.old != nullptr && inventory::IsPaused(*input.old);
  if (!self.adopts_hpa || resumes || !rival.key.Is(Kind::kHorizontalPodAutoscaler)) {
    return ReportSecondScaler(subject, rival.key, report);
  }
  Finding& finding = report.Add(kOneScalerPerWorkload, HpaNameField(subject),
                                fmt::format("KEDA would build a second HPA, {}, instead of adopting {}",
                                            Quote(inventory::HpaName(self)), rival.key.ToString()),
                                fmt::format("set it to {}, or delete that HPA", Quote(rival.key.name)));
  finding.basis = Basis::kCluster;
  return finding.RestsOn(rival.key.ToString());
}

void CheckHpaName(const Subject& subject, const inventory::Scaler& self, inventory::ClusterView& cluster,
                  Report& report) {
  const std::string name = inventory::HpaName(self);
  for (const inventory::Scaler& other : cluster.OtherUsersOfHpaName(name, self.key)) {
    // A pause is no excuse here: KEDA deletes the HPA of that name, whoever made it.
    const inventory::Relation relation = inventory::Relate(self, other);
    const bool is_unrelated =
        relation == inventory::Relation::kConflict || relation == inventory::Relation::kPaused;
    if (other.target == self.target || !is_unrelated) continue;
    report
        .Add(kHpaNameTaken, HpaNameField(subject),
             fmt::format("the HPA name {} is taken by {}, which scales {}", Quote(name), other.key.ToString(),
                         other.target.ToString()),
             "choose another name")
        .RestsOn(other.key.ToString())
        .basis = Basis::kCluster;
  }
}

// A Function or an HTTPScaledObject is also paused by a pause of the ScaledObject that is made from it.
void InheritPause(inventory::Scaler& parent, std::span<const inventory::Scaler> others) {
  for (const inventory::Scaler& other : others)
    parent.paused |= other.paused && inventory::IsMadeFrom(other, parent);
}

// The scalers outside `self`'s chain. Of several that are made from one another, only the topmost is listed.
std::vector<inventory::Scaler> Rivals(const inventory::Scaler& self, std::vector<inventory::Scaler> others) {
  std::erase_if(others, [&](const inventory::Scaler& other) {
    return inventory::Relate(self, other) == inventory::Relation::kChain;
  });
  std::vector<inventory::Scaler> roots;
  for (const inventory::Scaler& other : others) {
    const auto is_parent = [&](const inventory::Scaler& parent) {
      return inventory::IsMadeFrom(other, parent);
    };
    if (std::ranges::none_of(others, is_parent)) InheritPause(roots.emplace_back(other), others);
  }
  return roots;
}

// The HTTP add-on changes its ScaledObject by trying to create it, and patches only if told that it exists.
// Denying that create would block every edit, a pause too, where the workload already has two scalers.
bool IsStoredByHttpAddOn(const Subject& subject, const inventory::Scaler& self,
                         inventory::ClusterView& cluster) {
  if (subject.OwnerName(Kind::kHttpScaledObject).empty()) return false;
  return std::ranges::any_of(cluster.OtherScalersOf(self.target, {}), [&](const inventory::Scaler& stored) {
    return stored.key == self.key && stored.http_owner == self.http_owner;
  });
}

// A paused child or a replaced parent would excuse a conflict, and a lagging cache may have missed it.
// Looking them up by name has them read live.
void LookUpChain(const inventory::Scaler& scaler, inventory::ClusterView& cluster) {
  const auto look_up = [&](Kind kind, std::string_view name) {
    cluster.FindScaler(KeyOf(kind, scaler.key.ns, name));
  };
  const std::string& name = scaler.key.name;
  if (scaler.key.Is(Kind::kFunction)) {
    look_up(Kind::kScaledObject, name);
    look_up(Kind::kScaledObject, name + std::string(kKafkaScalerSuffix));
  } else if (scaler.key.Is(Kind::kHttpScaledObject)) {
    look_up(Kind::kScaledObject, name);
  } else if (name.ends_with(kKafkaScalerSuffix)) {
    look_up(Kind::kFunction, name.substr(0, name.size() - kKafkaScalerSuffix.size()));
  }
}

void CheckRival(const RuleInput& input, const inventory::Scaler& self, const inventory::Scaler& rival,
                Report& report) {
  const auto warn = [&](const Rule& rule, std::string message, std::string fix) {
    Finding& finding = report.Add(rule, input.subject.target()->name, std::move(message), std::move(fix));
    finding.RestsOn(rival.key.ToString()).basis = Basis::kCluster;
    finding.severity = Severity::kWarn;
  };
  const std::string other = rival.key.ToString();
  const std::string workload = self.target.ToString();
  if (self.paused || rival.paused) {
    return warn(kScalerBesidePaused,
                fmt::format("{} scales {} too, which works only while {} is paused", other, workload,
                            rival.paused ? "it" : "this one"),
                "delete one of them before resuming");
  }
  const inventory::Relation relation = inventory::Relate(self, rival);
  if (relation == inventory::Relation::kReplaces) {
    return warn(kReplacedScalerRemains,
                fmt::format("{} still scales {}, and the two block each other", other, workload),
                "delete it to finish the replacement");
  }
  if (relation == inventory::Relation::kReplaced) {
    // Helm may update the old scaler on its way to deleting it.
    if (input.old != nullptr) return;
    return warn(kReplacedScalerRemains,
                fmt::format("{} replaces this one as the scaler of {}, and the two block each other", other,
                            workload),
                "delete it to finish a rollback, or else delete this one");
  }
  LookUpChain(self, input.cluster);
  LookUpChain(rival, input.cluster);
  Finding& conflict = ReportConflict(input, self, rival, report);
  if (IsStoredByHttpAddOn(input.subject, self, input.cluster)) conflict.severity = Severity::kWarn;
}

void CheckOverwrite(const RuleInput& input, const inventory::Scaler& self, Report& report) {
  const bool is_http = self.key.Is(Kind::kHttpScaledObject);
  if (!is_http && !self.key.Is(Kind::kScaledObject)) return;
  const std::optional<inventory::Summary> namesake = input.cluster.FindCached(
      KeyOf(is_http ? Kind::kScaledObject : Kind::kHttpScaledObject, self.key.ns, self.key.name));
  if (!namesake || !(is_http ? std::get<inventory::Scaler>(*namesake) : self).http_owner.empty()) return;
  report.Add(kScaledObjectOverwritten, input.subject.name(),
             fmt::format("the HTTP add-on will overwrite the target and triggers of ScaledObject {}",
                         Quote(self.key.name)),
             "to keep them, set httpscaledobject.keda.sh/skip-scaledobject-creation=true");
}

void CheckOneScaler(const RuleInput& input, Report& report) {
  std::optional<inventory::Scaler> self = inventory::SummarizeScaler(input.subject);
  if (!self) return;
  std::vector<inventory::Scaler> others = input.cluster.OtherScalersOf(self->target, self->key);
  InheritPause(*self, others);
  for (const inventory::Scaler& rival : Rivals(*self, std::move(others)))
    CheckRival(input, *self, rival, report);
  if (input.subject.kind() == Kind::kScaledObject) CheckHpaName(input.subject, *self, input.cluster, report);
  CheckOverwrite(input, *self, report);
}

constexpr const Rule* kRules[] = {&kOneScalerPerWorkload, &kReplacedScalerRemains, &kScalerBesidePaused,
                                  &kScaledObjectOverwritten, &kHpaNameTaken};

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
