#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/workload/rules.h"

namespace scalegate::validation {
namespace {

#define SCALES_ON_CPU \
  "kind: ScaledObject\nspec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: \"70\"}}]}"

constexpr Rule kMissingRequest = {
    .id = "missing-request",
    .severity = Severity::kDeny,
    .what = "A cpu or memory Utilization target where a container lacks that request, or all requests are 0.",
    .why =
        "Utilization is a share of the request, so the HPA cannot compute it. A limit, a LimitRange default "
        "and a pod-level request all count. It only warns for a native sidecar, which older HPAs leave out, "
        "and for a custom kind, whose controller may add requests.",
    .bad = "kind: Deployment\nspec: {template: {spec: {containers: [{name: app}]}}}\n---\n" SCALES_ON_CPU,
    .good = R"(kind: Deployment
spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: 500m}}}]}}}
---
)" SCALES_ON_CPU,
};

// Bounds the work, which is triggers × containers.
constexpr size_t kMaxResourceTriggers = 64;

// The containers that the HPA measures: all that keep running, or the one with that name.
std::vector<const inventory::Container*> Measured(const inventory::PodTemplate& pod, std::string_view name) {
  std::vector<const inventory::Container*> measured;
  const auto consider = [&](const inventory::Container& container) {
    if (name.empty() || container.name == name) measured.push_back(&container);
  };
  for (const inventory::Container& container : pod.containers) consider(container);
  for (const inventory::Container& container : pod.init_containers) {
    if (container.is_sidecar) consider(container);
  }
  return measured;
}

bool MayBeDefaulted(std::string_view resource, const inventory::Workload& workload,
                    inventory::ClusterView& cluster) {
  const std::optional<std::vector<inventory::LimitRange>> ranges = cluster.LimitRanges(workload.key.ns);
  return !ranges || std::ranges::any_of(*ranges, [&](const inventory::LimitRange& range) {
    return range.default_requests.contains(resource);
  });
}

void CheckTrigger(const Field& trigger, const inventory::Workload& workload, inventory::ClusterView& cluster,
                  Report& report) {
  const inventory::PodTemplate& pod = *workload.pod;
  const bool is_custom = workload.key.group.find('.') != std::string::npos;
  const std::string_view resource = trigger["type"].string();
  const Field container_name = trigger["metadata"]["containerName"];
  const std::string_view name = Trim(container_name.string());

  const std::vector<const inventory::Container*> containers = Measured(pod, name);
  if (containers.empty()) {
    ReportUnknownContainer(container_name, pod, report).severity =
        is_custom ? Severity::kWarn : Severity::kDeny;
    return;
  }
  if (trigger["metricType"].string() != "Utilization" || (name.empty() && pod.requests.contains(resource)))
    return;

  std::vector<std::string_view> lacking;
  bool only_sidecars_lack = name.empty();
  bool has_request = false;
  for (const inventory::Container* container : containers) {
    if (const auto request = container->requests.find(resource); request != container->requests.end()) {
      has_request |= request->second > Quantity();
    } else {
      lacking.emplace_back(container->name);
      only_sidecars_lack &= container->is_sidecar;
    }
  }
  // Once a pod has requests of its own, for any resource, the HPA adds up whatever its containers have.
  if (has_request && (lacking.empty() || (name.empty() && !pod.requests.empty()))) return;
  if (!lacking.empty() && MayBeDefaulted(resource, workload, cluster)) return;

  const std::string fault = lacking.empty()
                                ? fmt::format("a {} request of 0", resource)
                                : fmt::format("no {} request in container{} {}", resource,
                                              lacking.size() == 1 ? "" : "s", QuoteList(lacking, "and"));
  Finding& finding = report.Add(
      kMissingRequest, trigger,
      fmt::format("{} has {}, so the HPA cannot compute utilization", workload.key.ToString(), fault),
      fmt::format("{} resources.requests.{} there, or use metricType AverageValue",
                  lacking.empty() ? "raise" : "add", resource));
  finding.RestsOn(Array{workload.key.ToString(), resource, Array(lacking.begin(), lacking.end())});
  finding.basis = Basis::kPodTemplate;
  if (is_custom || (!lacking.empty() && only_sidecars_lack)) finding.severity = Severity::kWarn;
}

void CheckRequests(const RuleInput& input, Report& report) {
  if (!input.subject.target()) return;
  const Field triggers = input.subject.triggers();
  size_t checked = 0;
  for (size_t index = 0; index < triggers.value().items().size(); ++index) {
    if (!IsResourceTrigger(triggers.value().At(index)["type"].string())) continue;
    if (++checked > kMaxResourceTriggers) return;
    const inventory::Workload* workload = input.cluster.FindWorkload(*input.subject.target()).found;
    if (workload == nullptr || !workload->pod || workload->pod->containers.empty()) return;
    CheckTrigger(triggers.At(index), *workload, input.cluster, report);
  }
}

constexpr const Rule* kRules[] = {&kMissingRequest};

}  // namespace

constexpr RuleSet kRequestRules = {
    .title = "Resource requests", .kinds = {Kind::kScaledObject}, .rules = kRules, .check = CheckRequests};

}  // namespace scalegate::validation
