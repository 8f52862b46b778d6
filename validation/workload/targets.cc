#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/workload/rules.h"

namespace scalegate::validation {

constexpr Rule kTargetMissing = {
    .id = "target-missing",
    .severity = Severity::kWarn,
    .what = "A target that does not exist.",
    .why =
        "Nothing scales until it does. It may come later in the same release, so this never denies, and "
        "`check` reports it only if a workload beside it was plainly meant.",
    .bad = "kind: ScaledObject\nspec: {scaleTargetRef: {name: order}}",
    .good = "kind: ScaledObject\nspec: {scaleTargetRef: {name: orders}}",
};

constexpr Rule kTargetUnnamed = {
    .id = "target-unnamed",
    .severity = Severity::kDeny,
    .what = "A scaleTargetRef without a name. An HTTPScaledObject's old key, deployment, only warns.",
    .why = "There is nothing to scale.",
    .bad = "kind: ScaledObject\nspec: {scaleTargetRef: {name: \"\"}}",
    .good = "kind: ScaledObject\nspec: {scaleTargetRef: {name: orders}}",
};

namespace {

constexpr Rule kTargetKindUnknown = {
    .id = "target-kind-unknown",
    .severity = Severity::kWarn,
    .what = "A target whose kind the cluster does not serve under that name.",
    .why = "Nothing scales until its CRD is installed.",
    .bad = "kind: ScaledObject\nspec: {scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout}}",
    .good = "kind: ScaledObject\nspec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment}}",
};

constexpr Rule kInvalidTargetKind = {
    .id = "invalid-target-kind",
    .severity = Severity::kDeny,
    .what = "A target in a built-in API group that has no such kind to scale.",
    .why =
        "The group of a CRD has a dot, so none can add the kind. An omitted apiVersion means apps/v1 to "
        "KEDA, "
        "but v1 to an HPA. Older versions of the group apps still work.",
    .bad = "kind: ScaledObject\nspec: {scaleTargetRef: {apiVersion: extensions/v1beta1}}",
    .good = "kind: ScaledObject\nspec: {scaleTargetRef: {apiVersion: apps/v1}}",
};

constexpr Rule kTargetNotScalable = {
    .id = "target-not-scalable",
    .severity = Severity::kDeny,
    .what = "A target whose kind has no /scale subresource, or is cluster-scoped.",
    .why = "KEDA and the HPA set replicas only through /scale, and only in the scaler's own namespace.",
    .bad = "kind: ScaledObject\nspec: {scaleTargetRef: {kind: DaemonSet}}",
    .good = "kind: ScaledObject\nspec: {scaleTargetRef: {kind: Deployment}}",
};

constexpr Rule kTargetWithoutSelector = {
    .id = "target-without-selector",
    .severity = Severity::kWarn,
    .what = "A custom target whose /scale has no label selector.",
    .why = "KEDA can still switch it on and off, but the HPA refuses to act on it.",
    .bad = R"(apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Grid, plural: grids}
  versions:
    - name: v1
      served: true
      subresources: {scale: {specReplicasPath: .spec.replicas}}
---
apiVersion: example.com/v1
kind: Grid
metadata: {name: orders, namespace: shop}
---
kind: ScaledObject
spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Grid}})",
    .good = R"(apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Grid, plural: grids}
  versions:
    - name: v1
      served: true
      subresources: {scale: {specReplicasPath: .spec.replicas, labelSelectorPath: .status.selector}}
---
apiVersion: example.com/v1
kind: Grid
metadata: {name: orders, namespace: shop}
---
kind: ScaledObject
spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Grid}})",
};

constexpr Rule kOverlappingSelectors = {
    .id = "overlapping-selectors",
    .severity = Severity::kWarn,
    .what = "A target whose pods another autoscaled workload selects too.",
    .why = "An HPA stops, with AmbiguousSelector, when another HPA controls some of its pods.",
    .bad = R"(kind: Deployment
metadata: {name: billing}
---
kind: HorizontalPodAutoscaler
spec: {scaleTargetRef: {name: billing}}
---
kind: ScaledObject)",
    .good = R"(kind: Deployment
metadata: {name: billing}
spec: {selector: {matchLabels: {app: billing}}, template: {metadata: {labels: {app: billing}}}}
---
kind: HorizontalPodAutoscaler
spec: {scaleTargetRef: {name: billing}}
---
kind: ScaledObject)",
};

// Whether a reference to a group without a dot can find a workload. Clients also know each kind in lower
// case.
bool CanExist(const Target& target, std::string_view written_kind, bool is_hpa) {
  const std::string_view group = GroupOf(target.api_version);
  if (group.empty()) {
    // OpenShift once served DeploymentConfig without a group.
    return target.api_version == "v1" &&
           (Lower(written_kind) == "replicationcontroller" || written_kind == "DeploymentConfig");
  }
  if (group != "apps" || std::ranges::count(kAppsKinds, target.key.kind) == 0) return false;
  // KEDA knows two kinds by name, and looks any other up under the version given.
  const bool is_looked_up =
      !is_hpa && !written_kind.empty() && written_kind != "Deployment" && written_kind != "StatefulSet";
  return !is_looked_up || target.api_version == "apps/v1" || target.api_version == "apps/";
}

// Returns whether the kind may exist, now or once its CRD is installed.
bool CheckBuiltInGroup(const RuleInput& input, const Field& reference, Report& report) {
  const bool is_hpa = input.subject.kind() == Kind::kHorizontalPodAutoscaler;
  const Field version = reference["apiVersion"];
  Target target = *input.subject.target();
  if (target.key.group.find('.') != std::string::npos) return true;
  // A built-in kind without /scale has a rule of its own.
  const inventory::ApiResource* known = input.cluster.FindKind(target).found;
  if (known != nullptr && !known->scalable) return true;
  if (is_hpa && version.string().empty()) target.api_version = "v1";
  if (CanExist(target, reference["kind"].string(), is_hpa)) return true;

  const std::string message =
      fmt::format("there is no scalable kind {} in {}{}", Quote(target.key.kind), Quote(target.api_version),
                  version.string().empty() ? ", the default apiVersion" : "");
  const auto add = [&](const Field& field, std::string fix) -> Finding& {
    return report.Add(kInvalidTargetKind, field, message, std::move(fix))
        .RestsOn(Array{target.key.kind, target.api_version});
  };
  if (std::ranges::count(kAppsKinds, target.key.kind) > 0) {
    add(version, "set apiVersion to \"apps/v1\"").edit = Edit::Set(version.path(), "apps/v1");
  } else if (const auto meant = SoleNearMiss(target.key.kind, kAppsKinds)) {
    add(reference["kind"], fmt::format("did you mean {}?", Quote(*meant))).edit =
        Edit::Set(reference["kind"].path(), *meant);
  } else {
    add(reference["kind"],
        fmt::format("use {}, or set apiVersion to the group and version of its CRD", QuoteList(kAppsKinds)));
  }
  return false;
}

void CheckKind(const Target& target, const Field& reference, inventory::ClusterView& cluster,
               Report& report) {
  const inventory::Lookup<inventory::ApiResource> kind = cluster.FindKind(target);
  const auto add = [&](const Rule& rule, const Field& field, std::string_view fault, std::string fix) {
    report
        .Add(rule, field,
             fmt::format("kind {} of {} {}", Quote(target.key.kind), Quote(target.api_version), fault),
             std::move(fix))
        .RestsOn(Array{target.key.kind, target.api_version})
        .basis = Basis::kCluster;
  };
  if (const std::string_view written = reference["kind"].string();
      !written.empty() && written != target.key.kind) {
    report
        .Add(kTargetKindUnknown, reference["kind"],
             fmt::format("{} is not the kind's name, and only some clients accept it", Quote(written)),
             fmt::format("did you mean {}?", Quote(target.key.kind)))
        .edit = Edit::Set(reference["kind"].path(), target.key.kind);
  }
  if (kind.absent) {
    const bool is_of_apps = std::ranges::count(kAppsKinds, target.key.kind) > 0;
    add(kTargetKindUnknown, reference["kind"], "is not installed",
        is_of_apps ? "set apiVersion to \"apps/v1\"" : "check apiVersion and kind, or install its CRD");
  }
  if (kind.found == nullptr) return;
  if (!kind.found->namespaced) {
    add(kTargetNotScalable, reference["kind"], "is cluster-scoped", "name a workload in this namespace");
  } else if (!kind.found->scalable) {
    add(kTargetNotScalable, reference["kind"], "has no /scale subresource",
        target.key.group == "batch" ? "use a ScaledJob"
                                    : "name a kind that has one, such as Deployment or StatefulSet");
  } else if (kind.found->lacks_selector) {
    add(kTargetWithoutSelector, reference, "has no selector in its /scale, so the HPA cannot act on it",
        "add labelSelectorPath to its CRD");
  }
}

void CheckOverlap(const Subject& subject, const inventory::Workload& workload,
                  inventory::ClusterView& cluster, Report& report) {
  for (const ObjectKey& other : cluster.OtherWorkloadsSelecting(workload)) {
    if (cluster.OtherScalersOf(other, subject.key()).empty()) continue;
    report
        .Add(kOverlappingSelectors, subject.target()->name,
             fmt::format("{} selects the pods of {} too and is also autoscaled, which stops the HPAs",
                         other.ToString(), workload.key.ToString()),
             "give each workload a selector of its own")
        .RestsOn(other.ToString());
    return;
  }
}

void CheckTarget(const RuleInput& input, Report& report) {
  const Subject& subject = input.subject;
  if (subject.OnlyRoutes()) return;
  const Field reference = subject.spec()["scaleTargetRef"];
  if (const Field old_key = reference["deployment"];
      !subject.target() && subject.kind() == Kind::kHttpScaledObject && !old_key.string().empty()) {
    report
        .Add(kTargetUnnamed, old_key, "the HTTP add-on reads this key only until its release 0.8",
             R"(rename it to "name")")
        .severity = Severity::kWarn;
    return;
  }
  if (!subject.target()) {
    report.Add(kTargetUnnamed, reference["name"], "the name is required", "set it to the workload to scale");
    return;
  }
  if (!CheckBuiltInGroup(input, reference, report)) return;
  const Target& target = *subject.target();
  CheckKind(target, reference, input.cluster, report);
  const inventory::Lookup<inventory::Workload> workload = input.Workload();
  if (workload.absent) {
    report
        .Add(kTargetMissing, target.name,
             fmt::format("{} does not exist, so nothing scales yet", target.key.ToString()),
             "create it, or correct the name")
        .basis = Basis::kCluster;
  }
  if (workload.found != nullptr) CheckOverlap(subject, *workload.found, input.cluster, report);
}

constexpr const Rule* kRules[] = {&kTargetUnnamed,       &kInvalidTargetKind,     &kTargetKindUnknown,
                                  &kTargetNotScalable,   &kTargetWithoutSelector, &kTargetMissing,
                                  &kOverlappingSelectors};

}  // namespace

constexpr RuleSet kTargetRules = {
    .title = "Targets",
    .kinds = {Kind::kScaledObject, Kind::kHttpScaledObject, Kind::kHorizontalPodAutoscaler},
    .rules = kRules,
    .check = CheckTarget};

}  // namespace scalegate::validation
