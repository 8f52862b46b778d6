#include <fmt/core.h>

#include "base/names.h"
#include "base/wording.h"
#include "inventory/neighbours.h"
#include "inventory/scalers.h"
#include "validation/neighbours/rules.h"

namespace scalegate::validation {

constexpr Rule kReplicasPinned = {
    .id = "replicas-pinned",
    .severity = Severity::kWarn,
    .what = "A target whose manifest sets `replicas`.",
    .why =
        "Each apply or GitOps sync undoes the scaler's count. In a cluster this goes by the last applied "
        "manifest, so it is reported even if Argo CD is told to ignore the field. Removing the field resets "
        "the count to 1 once, unless `kubectl apply set-last-applied` is run first; that update gets a "
        "warning too.",
    .bad = R"(kind: Deployment
metadata:
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec": {"replicas": 3}}'}
spec: {replicas: 3}
---
kind: ScaledObject)",
    .good = R"(kind: Deployment
metadata:
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec": {}}'}
spec: {replicas: 3}
---
kind: ScaledObject)",
};

namespace {

constexpr Rule kTargetHasScalableOwner = {
    .id = "target-has-scalable-owner",
    .severity = Severity::kWarn,
    .what = "A target that is controlled by an object with its own /scale.",
    .why =
        "The owner's controller overwrites the replica count. It is checked when a scaler is created or "
        "changes its target.",
    .bad = R"(apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Grid, plural: grids}
  versions: [{name: v1, served: true, subresources: {scale: {specReplicasPath: .spec.replicas}}}]
---
kind: Deployment
metadata: {ownerReferences: [{apiVersion: example.com/v1, kind: Grid, name: orders, controller: true}]}
---
kind: ScaledObject)",
    .good = R"(apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Grid, plural: grids}
  versions: [{name: v1, served: true}]
---
kind: Deployment
metadata: {ownerReferences: [{apiVersion: example.com/v1, kind: Grid, name: orders, controller: true}]}
---
kind: ScaledObject)",
};

constexpr Rule kTargetAtZero = {
    .id = "target-at-zero",
    .severity = Severity::kWarn,
    .what = "An HPA whose target has 0 replicas.",
    .why = "An HPA takes 0 to mean that scaling is switched off. KEDA starts such a target itself.",
    .bad = R"(kind: Deployment
spec: {replicas: 0}
---
kind: HorizontalPodAutoscaler)",
    .good = R"(kind: Deployment
spec: {replicas: 0}
---
kind: ScaledObject)",
};

bool PinsReplicas(const RuleInput& input, const inventory::Workload& workload) {
  return workload.replicas_source >=
         (input.offline ? inventory::ReplicasSource::kPresent : inventory::ReplicasSource::kApplied);
}

void CheckReplicas(const RuleInput& input, const inventory::Scaler& scaler,
                   const inventory::Workload& workload, Report& report) {
  const Field& field = input.subject.target()->name;
  if (input.subject.kind() == Kind::kHorizontalPodAutoscaler && workload.replicas == 0 && scaler.min > 0) {
    report
        .Add(kTargetAtZero, field,
             fmt::format("{} has 0 replicas, and an HPA does not scale a workload up from 0",
                         workload.key.ToString()),
             "scale it to 1 or more")
        .basis = Basis::kCluster;
    return;
  }
  const bool is_fixed_there = scaler.min == workload.replicas && scaler.max == workload.replicas;
  if (!PinsReplicas(input, workload) || scaler.paused || is_fixed_there) return;
  report
      .Add(kReplicasPinned, field,
           fmt::format("the manifest of {} sets spec.replicas, so each apply undoes the scaler's count",
                       workload.key.ToString()),
           "remove spec.replicas from it, and run `kubectl apply set-last-applied -f` on it before applying, "
           "or the count drops to 1")
      .basis = Basis::kCluster;
}

void CheckController(const RuleInput& input, const inventory::Workload& workload, Report& report) {
  // The owner's kind takes a live read, which an ordinary update must not pay for.
  const bool keeps_target =
      input.old != nullptr && input.old->target() && input.old->target()->key == workload.key;
  if (!workload.controller || keeps_target) return;
  const inventory::Controller& owner = *workload.controller;
  // An operator that makes a scaler for its own workload leaves the replicas to it.
  const std::optional<inventory::Controller> own = inventory::FindController(input.subject.object());
  if (own && own->kind == owner.kind && own->name == owner.name) return;

  const Field& field = input.subject.target()->name;
  const Target target{{std::string(GroupOf(owner.api_version)), owner.kind, workload.key.ns, owner.name},
                      owner.api_version,
                      field};
  const inventory::ApiResource* kind = input.cluster.FindKind(target).found;
  if (kind == nullptr || !kind->scalable || !kind->namespaced) return;
  report
      .Add(kTargetHasScalableOwner, field,
           fmt::format("{} is controlled by {}, which overwrites its replica count", workload.key.ToString(),
                       target.key.ToString()),
           fmt::format("target that {} of {} instead", Printable(owner.kind, kMaxLabelLength),
                       Quote(owner.api_version)))
      .basis = Basis::kCluster;
}

void Check(const RuleInput& input, Report& report) {
  const inventory::Workload* workload = input.Workload().found;
  if (workload == nullptr) return;
  if (workload->replicas > 0 && !PinsReplicas(input, *workload) && !workload->controller) return;
  const std::optional<inventory::Scaler> scaler = inventory::SummarizeScaler(input.subject);
  // What KEDA or its HTTP add-on makes was reported on the object that it comes from.
  if (!scaler || !scaler->http_owner.empty() || !scaler->scaled_object.empty()) return;
  CheckReplicas(input, *scaler, *workload, report);
  CheckController(input, *workload, report);
}

constexpr const Rule* kRules[] = {&kReplicasPinned, &kTargetHasScalableOwner, &kTargetAtZero};

}  // namespace

constexpr RuleSet kReplicaOwnerRules = {
    .title = "Others that set the replicas",
    .kinds = {Kind::kScaledObject, Kind::kHttpScaledObject, Kind::kHorizontalPodAutoscaler},
    .rules = kRules,
    .check = Check};

}  // namespace scalegate::validation
