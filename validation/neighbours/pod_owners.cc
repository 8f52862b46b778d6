#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "inventory/resource_metrics.h"
#include "validation/neighbours/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kVpaOnSameResource = {
    .id = "vpa-on-same-resource",
    .severity = Severity::kWarn,
    .what = "A Utilization target on a resource whose requests a VerticalPodAutoscaler changes.",
    .why = "Utilization is a percentage of the request, so the two autoscalers work against each other.",
    .bad = R"(kind: VerticalPodAutoscaler
---
kind: ScaledObject
spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]})",
    .good = R"(kind: VerticalPodAutoscaler
spec: {resourcePolicy: {containerPolicies: [{containerName: "*", controlledResources: [memory]}]}}
---
kind: ScaledObject
spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]})",
};

constexpr Rule kNoEvictionAtMinimum = {
    .id = "no-eviction-at-minimum",
    .severity = Severity::kWarn,
    .what = "A PodDisruptionBudget that allows no eviction while the target is at its minimum.",
    .why =
        "A node drain, and so a cluster upgrade, then hangs. A budget that may also cover other workloads is "
        "not reported.",
    .bad = R"(kind: PodDisruptionBudget
spec: {minAvailable: 2}
---
kind: ScaledObject
spec: {minReplicaCount: 2})",
    .good = R"(kind: PodDisruptionBudget
spec: {minAvailable: 2}
---
kind: ScaledObject
spec: {minReplicaCount: 3})",
};

bool Resizes(const inventory::VerticalScaler& scaler, std::string_view container, std::string_view resource) {
  const auto policy = std::ranges::find_if(scaler.policies, [&](const auto& each) {
    return each.container == container || each.container == "*";
  });
  return policy != scaler.policies.end() && std::ranges::count(policy->resources, resource) > 0;
}

void CheckVerticalScalers(const RuleInput& input, const inventory::Workload& workload, Report& report) {
  for (const inventory::ResourceMetric& metric : inventory::ResourceMetrics(input.subject)) {
    if (!metric.is_utilization) continue;
    for (const inventory::VerticalScaler& scaler :
         input.cluster.VerticalScalersOf(workload.key).value_or(std::vector<inventory::VerticalScaler>())) {
      const auto is_resized = [&](const inventory::Container& container) {
        return (metric.container.empty() || metric.container == container.name) &&
               Resizes(scaler, container.name, metric.resource);
      };
      if (std::ranges::none_of(workload.pod->containers, is_resized)) continue;
      report
          .Add(kVpaOnSameResource, metric.field,
               fmt::format("{} changes the {} request that this utilization is based on, so the two "
                           "autoscalers work against each other",
                           scaler.key.ToString(), metric.resource),
               fmt::format("leave {} out of its controlledResources, or use an AverageValue target",
                           metric.resource))
          .RestsOn(scaler.key.name)
          .basis = Basis::kCluster;
    }
  }
}

// Kubernetes rounds a percentage up.
std::optional<int64_t> PodsOf(std::string_view amount, int64_t replicas) {
  if (!amount.ends_with('%')) return ParseInteger(amount);
  const std::optional<int64_t> percent = ParseInteger(amount.substr(0, amount.size() - 1));
  if (!percent || *percent < 0 || *percent > 100) return std::nullopt;
  return (*percent * replicas + 99) / 100;
}

void CheckDisruptionBudgets(const RuleInput& input, const inventory::Workload& workload, Report& report) {
  const Bounds bounds = input.subject.bounds().value();
  // At zero there is nothing to evict.
  const bool rests_at_zero = bounds.min < 1 || input.subject.spec()["idleReplicaCount"].integer() == 0 ||
                             input.subject.annotation(kPausedReplicasAnnotation).value() == "0";
  if (rests_at_zero || bounds.min > INT32_MAX) return;
  for (const inventory::DisruptionBudget& budget : input.cluster.DisruptionBudgetsOf(workload)) {
    if (!std::ranges::includes(workload.pod->labels, budget.selector)) continue;
    const bool allows_none = PodsOf(budget.max_unavailable, bounds.min) == 0;
    if (!allows_none && PodsOf(budget.min_available, bounds.min) < bounds.min) continue;
    const bool at_any_count = allows_none || budget.min_available == "100%";
    // The pods of another workload may count towards the budget too.
    if (!at_any_count && !input.cluster.OtherWorkloadsSelecting(workload).empty()) continue;
    report
        .Add(kNoEvictionAtMinimum, bounds.min_field,
             fmt::format("at {}, {} allows no eviction, so a node drain hangs", Count(bounds.min, "replica"),
                         budget.key.ToString()),
             fmt::format("{}give the budget maxUnavailable: 1", at_any_count ? "" : "raise the minimum, or "))
        .RestsOn(budget.key.name)
        .basis = Basis::kCluster;
  }
}

void Check(const RuleInput& input, Report& report) {
  if (input.subject.OnlyRoutes()) return;
  const inventory::Workload* workload = input.Workload().found;
  if (workload == nullptr || !workload->pod) return;
  CheckVerticalScalers(input, *workload, report);
  CheckDisruptionBudgets(input, *workload, report);
}

constexpr const Rule* kRules[] = {&kVpaOnSameResource, &kNoEvictionAtMinimum};

}  // namespace

constexpr RuleSet kPodOwnerRules = {
    .title = "Others that act on the pods",
    .kinds = {Kind::kFunction, Kind::kScaledObject, Kind::kHttpScaledObject, Kind::kHorizontalPodAutoscaler},
    .rules = kRules,
    .check = Check};

}  // namespace scalegate::validation
