#include <algorithm>

#include <fmt/core.h>

#include "resources/text.h"
#include "resources/wording.h"
#include "validation/workload/rules.h"

namespace scalegate {
namespace {

constexpr Rule kMissingRequest = {
    "missing-request",
    Severity::kDeny,
    "A cpu or memory Utilization target on a container without that request.",
    "Utilization is a share of the request, so the HPA cannot compute it. A limit, a LimitRange default and "
    "a "
    "pod-level request all count. It only warns for a native sidecar, which older HPAs leave out, and for a "
    "custom kind, whose controller may add requests.",
    R"(kind: Deployment
spec: {template: {spec: {containers: [{name: app}]}}}
---
kind: ScaledObject
spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]})",
    R"(kind: Deployment
spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: 500m}}}]}}}
---
kind: ScaledObject
spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]})"};

// The containers that the HPA measures: all that keep running, or the one with that name.
std::vector<const Container*> Measured(const PodTemplate& pod, std::string_view name) {
  std::vector<const Container*> measured;
  const auto consider = [&](const Container& container) {
    if (name.empty() || container.name == name) measured.push_back(&container);
  };
  for (const Container& container : pod.containers) consider(container);
  for (const Container& container : pod.init_containers) {
    if (container.is_sidecar) consider(container);
  }
  return measured;
}

bool MayBeDefaulted(std::string_view resource, const Workload& workload, ClusterView& cluster) {
  const std::optional<std::vector<LimitRange>> ranges = cluster.LimitRanges(workload.key.ns);
  return !ranges || std::ranges::any_of(*ranges, [&](const LimitRange& range) {
    return range.default_requests.contains(resource);
  });
}

void CheckTrigger(const Field& trigger, const Workload& workload, ClusterView& cluster, Report& report) {
  const PodTemplate& pod = *workload.pod;
  const bool is_custom = workload.key.group.find('.') != std::string::npos;
  const std::string_view resource = trigger["type"].string();
  const Field container_name = trigger["metadata"]["containerName"];
  const std::string_view name = Trim(container_name.string());

  std::vector<const Container*> containers = Measured(pod, name);
  if (containers.empty()) {
    ReportUnknownContainer(container_name, pod, report).severity =
        is_custom ? Severity::kWarn : Severity::kDeny;
    return;
  }
  if (trigger["metricType"].string() != "Utilization" || (name.empty() && pod.requests.contains(resource)))
    return;
  std::erase_if(containers,
                [&](const Container* container) { return container->requests.contains(resource); });
  if (containers.empty() || MayBeDefaulted(resource, workload, cluster)) return;

  std::vector<std::string_view> names;
  for (const Container* container : containers) names.emplace_back(container->name);
  Finding& finding = report.Add(
      kMissingRequest, trigger,
      fmt::format("{} has no {} request in container{} {}, so the HPA cannot compute utilization",
                  workload.key.ToString(), resource, names.size() == 1 ? "" : "s", QuoteList(names, "and")),
      fmt::format("add resources.requests.{} there, or use metricType AverageValue", resource));
  finding.basis = Basis::kPodTemplate;
  if (is_custom || (name.empty() && containers.front()->is_sidecar)) finding.severity = Severity::kWarn;
}

void CheckRequests(const RuleInput& input, Report& report) {
  if (!input.subject.target()) return;
  const Field triggers = input.subject.triggers();
  for (size_t index = 0; index < triggers.value().items().size(); ++index) {
    if (!IsResourceTrigger(triggers.value().At(index)["type"].string())) continue;
    const Workload* workload = input.cluster.FindWorkload(*input.subject.target()).found;
    if (workload == nullptr || !workload->pod || workload->pod->containers.empty()) return;
    CheckTrigger(triggers.At(index), *workload, input.cluster, report);
  }
}

constexpr const Rule* kRules[] = {&kMissingRequest};

}  // namespace

constinit const RuleSet kRequestRules = {"Resource requests", {Kind::kScaledObject}, kRules, CheckRequests};

}  // namespace scalegate
