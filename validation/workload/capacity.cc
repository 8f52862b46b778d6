#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"
#include "inventory/ceiling.h"
#include "inventory/pod_requests.h"
#include "inventory/scaling.h"
#include "validation/workload/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kMaxExceedsQuota = {
    .id = "max-exceeds-quota",
    .severity = Severity::kWarn,
    .what =
        "A scaler's maximum times its pod's requests or limits is more than a ResourceQuota of the namespace "
        "allows.",
    .why =
        "The API server refuses the pods past the quota, so the workload stops short when load is highest.",
    .bad = R"(kind: ResourceQuota
spec: {hard: {requests.cpu: "2"}}
---
kind: ScaledObject
spec: {maxReplicaCount: 10})",
    .good = R"(kind: ResourceQuota
spec: {hard: {requests.cpu: "2"}}
---
kind: ScaledObject
spec: {maxReplicaCount: 4})",
};

constexpr Rule kPodFitsNoNode = {
    .id = "pod-fits-no-node",
    .severity = Severity::kWarn,
    .what = "One pod of the target requests more than any node that its nodeSelector matches can offer.",
    .why = "Each new replica stays pending, and more nodes of the same size do not help.",
    .bad = "kind: Node\nstatus: {allocatable: {cpu: 250m, memory: 4Gi}}\n---\nkind: ScaledObject",
    .good = "kind: Node\nstatus: {allocatable: {cpu: 2000m, memory: 4Gi}}\n---\nkind: ScaledObject",
};

// An update that keeps its target cannot have changed the answer, so it is not worth a search of every node.
constexpr size_t kMaxNodesOnUpdate = 16;

struct Pods {
  const inventory::Workload& workload;
  inventory::Resources requests;
};

// `room` is how many replicas the quota takes.
std::string QuotaAdvice(const Subject& subject, int64_t room, std::string_view scarcest) {
  const Bounds bounds = subject.bounds().value();
  if (room > 0) {
    return fmt::format("set it{} to {} or less, or raise the quota",
                       bounds.min > room ? " and " + bounds.min_field.path().ToString() : "", room);
  }
  if (scarcest != inventory::kPodsResource) {
    return fmt::format("lower the pod's {}, or raise the quota",
                       scarcest.starts_with(inventory::kLimitsPrefix) ? "limits" : "requests");
  }
  return inventory::PodsPerReplica(subject) > 1 ? "lower spec.jobTargetRef.parallelism, or raise the quota"
                                                : "raise the quota";
}

// `charges` are those of one pod.
void CheckQuota(const Subject& subject, const inventory::Resources& charges, const inventory::Quota& quota,
                Report& report) {
  const std::optional<Bounds> bounds = subject.bounds();
  const int64_t per_replica = inventory::PodsPerReplica(subject);
  if (!bounds || quota.scoped) return;
  int64_t room = bounds->max;
  std::string_view scarcest;
  for (const auto& [name, amount] : charges) {
    const auto hard = quota.hard.find(name);
    if (hard == quota.hard.end()) continue;
    if (const int64_t replicas = inventory::TimesWithin(amount * per_replica, hard->second);
        replicas < room) {
      room = replicas;
      scarcest = name;
    }
  }
  if (scarcest.empty()) return;
  const Quantity needed = inventory::AmountOf(charges, scarcest) * per_replica * bounds->max;
  report
      .Add(kMaxExceedsQuota, bounds->max_field,
           fmt::format("{}{} would {} {} {}, but ResourceQuota {} allows {}",
                       bounds->max_field.present() ? "" : "the implicit ", Count(bounds->max, "replica"),
                       scarcest.starts_with(inventory::kLimitsPrefix) ? "have" : "request", needed.ToString(),
                       Printable(scarcest), Quote(quota.key.name),
                       inventory::AmountOf(quota.hard, scarcest).ToString()),
           QuotaAdvice(subject, room, scarcest))
      .RestsOn(Array{quota.key.name, scarcest, needed.ToString()})
      .basis = Basis::kPodTemplate;
}

void CheckNodes(const RuleInput& input, const Pods& pods, Report& report) {
  const Subject& subject = input.subject;
  const bool same_target =
      input.old != nullptr && input.old->target() && input.old->target()->key == pods.workload.key;
  const size_t most = same_target ? kMaxNodesOnUpdate : SIZE_MAX;
  size_t seen = 0;
  bool may_fit = false;
  inventory::Resources largest;
  input.cluster.VisitNodes(pods.workload.pod->node_selector, [&](inventory::Summary&& summary) {
    const inventory::Resources& allocatable = std::get<inventory::Node>(summary).allocatable;
    may_fit = ++seen > most || std::ranges::none_of(pods.requests, [&](const auto& request) {
      return inventory::Lacks(allocatable, request.first, request.second);
    });
    if (may_fit) return false;
    for (const auto& [name, amount] : allocatable) largest[name] = std::max(largest[name], amount);
    return true;
  });
  // If no node matches, the node pool may be scaled to zero.
  if (seen == 0 || may_fit) return;

  const std::string_view nodes =
      pods.workload.pod->node_selector.empty() ? "" : " that its nodeSelector matches";
  const auto excess = std::ranges::find_if(pods.requests, [&](const auto& request) {
    return inventory::Lacks(largest, request.first, request.second);
  });
  std::string reason = fmt::format("requests a mix of resources that no node{} offers", nodes);
  if (excess != pods.requests.end()) {
    reason =
        fmt::format("requests {} {}, but the largest node{} offers {}", excess->second.ToString(),
                    Printable(excess->first), nodes, inventory::AmountOf(largest, excess->first).ToString());
  }
  report
      .Add(kPodFitsNoNode,
           subject.target() ? subject.target()->name : subject.spec()["jobTargetRef"]["template"],
           fmt::format("one pod of {} {}", pods.workload.key.ToString(), reason),
           "lower its requests, or add larger nodes")
      .basis = Basis::kPodTemplate;
}

void CheckWorkload(const RuleInput& input, const inventory::Workload& workload, Report& report) {
  if (!workload.pod || workload.pod->containers.empty()) return;
  const std::string& ns = input.subject.key().ns;
  const std::vector<inventory::LimitRange> ranges = input.cluster.CachedLimitRanges(ns);
  const Pods pods{workload, inventory::PodRequests(*workload.pod, ranges)};
  for (const inventory::Quota& quota : input.cluster.Quotas(ns)) {
    inventory::Resources charges = inventory::PodLimits(*workload.pod, ranges);
    charges.insert(pods.requests.begin(), pods.requests.end());
    CheckQuota(input.subject, charges, quota, report);
  }
  // Any node takes a pod that requests nothing.
  if (pods.requests.size() > 1) CheckNodes(input, pods, report);
}

void CheckCapacity(const RuleInput& input, Report& report) {
  const Subject& subject = input.subject;
  if (subject.kind() == Kind::kScaledJob) {
    CheckWorkload(input, inventory::JobWorkload(subject), report);
  } else if (!subject.OnlyRoutes()) {
    if (const inventory::Workload* workload = input.Workload().found) {
      CheckWorkload(input, *workload, report);
    }
  }
}

constexpr const Rule* kRules[] = {&kMaxExceedsQuota, &kPodFitsNoNode};

}  // namespace

constexpr RuleSet kCapacityRules = {
    .title = "Capacity", .kinds = kScalerKinds, .rules = kRules, .check = CheckCapacity};

}  // namespace scalegate::validation
