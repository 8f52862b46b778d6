#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"
#include "validation/workload/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kTargetUnnamed = {
    .id = "target-unnamed",
    .severity = Severity::kDeny,
    .what = "A scaleTargetRef without a name.",
    .why = "There is nothing to scale.",
    .bad = "kind: ScaledObject\nspec: {scaleTargetRef: {name: \"\"}}",
    .good = "kind: ScaledObject\nspec: {scaleTargetRef: {name: orders}}",
};

constexpr Rule kTargetKindUnknown = {
    .id = "target-kind-unknown",
    .severity = Severity::kWarn,
    .what = "A target whose kind the cluster does not serve under that name.",
    .why = "Nothing scales until its CRD is installed. An omitted apiVersion means apps/v1.",
    .bad = "kind: ScaledObject\nspec: {scaleTargetRef: {kind: Deploymnet}}",
    .good = "kind: ScaledObject\nspec: {scaleTargetRef: {kind: Deployment}}",
};

constexpr Rule kTargetNotScalable = {
    .id = "target-not-scalable",
    .severity = Severity::kDeny,
    .what = "A target whose kind has no /scale subresource, or is cluster-scoped.",
    .why = "KEDA and the HPA set replicas only through /scale, and only in the scaler's own namespace.",
    .bad = "kind: ScaledObject\nspec: {scaleTargetRef: {kind: DaemonSet}}",
    .good = "kind: ScaledObject\nspec: {scaleTargetRef: {kind: Deployment}}",
};

#define GRID_WITH_SCALE(paths)                                                               \
  "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n"             \
  "  group: example.com\n  names: {kind: Grid, plural: grids}\n"                             \
  "  versions:\n    - name: v1\n      served: true\n      subresources: {scale: {" paths     \
  "}}\n---\n"                                                                                \
  "apiVersion: example.com/v1\nkind: Grid\nmetadata: {name: orders, namespace: shop}\n---\n" \
  "kind: ScaledObject\nspec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Grid}}"

constexpr Rule kTargetWithoutSelector = {
    .id = "target-without-selector",
    .severity = Severity::kWarn,
    .what = "A custom target whose /scale has no label selector.",
    .why = "KEDA can still switch it on and off, but the HPA refuses to act on it.",
    .bad = GRID_WITH_SCALE("specReplicasPath: .spec.replicas"),
    .good = GRID_WITH_SCALE("specReplicasPath: .spec.replicas, labelSelectorPath: .status.selector"),
};

constexpr Rule kTargetMissing = {
    .id = "target-missing",
    .severity = Severity::kWarn,
    .what = "A target that does not exist.",
    .why =
        "Nothing scales until it does. It may come later in the same release, so this never denies, and "
        "`check` does not report it.",
    .bad = "kind: ScaledObject\nspec: {scaleTargetRef: {name: order}}",
    .good = "kind: ScaledObject\nspec: {scaleTargetRef: {name: orders}}",
};

#define BOTH_AUTOSCALED \
  "---\nkind: HorizontalPodAutoscaler\nspec: {scaleTargetRef: {name: billing}}\n---\nkind: ScaledObject"

constexpr Rule kOverlappingSelectors = {
    .id = "overlapping-selectors",
    .severity = Severity::kWarn,
    .what = "A target whose pods another autoscaled workload selects too.",
    .why = "An HPA stops, with AmbiguousSelector, when another HPA controls some of its pods.",
    .bad = "kind: Deployment\nmetadata: {name: billing}\n" BOTH_AUTOSCALED,
    .good = R"(kind: Deployment
metadata: {name: billing}
spec: {selector: {matchLabels: {app: billing}}, template: {metadata: {labels: {app: billing}}}}
)" BOTH_AUTOSCALED,
};

std::string FixUnknownKind(const Target& target, const Field& reference) {
  static constexpr std::string_view kApps[] = {"Deployment", "StatefulSet", "ReplicaSet"};
  if (std::ranges::find(kApps, target.key.kind) != std::end(kApps)) return "set apiVersion to \"apps/v1\"";
  if (const auto near = NearestMatch(target.key.kind, kApps))
    return fmt::format("did you mean {}?", Quote(*near));
  return reference["apiVersion"].string().empty() ? "set apiVersion to the group and version of its CRD"
                                                  : "check apiVersion and kind, or install its CRD";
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
  if (kind.absent)
    add(kTargetKindUnknown, reference["kind"], "is not installed", FixUnknownKind(target, reference));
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
  if (!subject.target()) {
    report.Add(kTargetUnnamed, reference["name"], "the name is required", "set it to the workload to scale");
    return;
  }
  const Target& target = *subject.target();
  CheckKind(target, reference, input.cluster, report);
  const inventory::Lookup<inventory::Workload> workload = input.cluster.FindWorkload(target);
  if (workload.absent) {
    report
        .Add(kTargetMissing, target.name,
             fmt::format("{} does not exist, so nothing scales yet", target.key.ToString()),
             "create it, or correct the name")
        .basis = Basis::kCluster;
  }
  if (workload.found != nullptr) CheckOverlap(subject, *workload.found, input.cluster, report);
}

constexpr const Rule* kRules[] = {&kTargetUnnamed,         &kTargetKindUnknown, &kTargetNotScalable,
                                  &kTargetWithoutSelector, &kTargetMissing,     &kOverlappingSelectors};

}  // namespace

constexpr RuleSet kTargetRules = {
    .title = "Targets",
    .kinds = {Kind::kScaledObject, Kind::kHttpScaledObject, Kind::kHorizontalPodAutoscaler},
    .rules = kRules,
    .check = CheckTarget};

}  // namespace scalegate::validation
