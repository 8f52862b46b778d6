#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "inventory/resource_metrics.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/workload/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kMissingRequest = {
    .id = "missing-request",
    .severity = Severity::kDeny,
    .what = "A cpu or memory Utilization target where a container lacks that request, or all requests are 0.",
    .why =
        "Utilization is a share of the request, so the HPA cannot compute it. A limit, a LimitRange default "
        "and a pod-level request all count. It only warns for a plain HPA, for a sidecar, and where a "
        "VerticalPodAutoscaler or a custom kind's controller may add requests.",
    .bad = R"(kind: Deployment
spec: {template: {spec: {containers: [{name: app}]}}}
---
kind: ScaledObject
spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]})",
    .good = R"(kind: Deployment
spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: 500m}}}]}}}
---
kind: ScaledObject
spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]})",
};

// The names that service meshes and agents give to the containers that they inject.
bool IsSidecarName(std::string_view name) {
  constexpr std::string_view kEndings[] = {"-proxy", "-sidecar", "-agent",       "-dataplane",
                                           "envoy",  "daprd",    "otc-container"};
  return std::ranges::any_of(kEndings, [&](std::string_view ending) { return name.ends_with(ending); });
}

// The HPA looks for a container in the running pods, which may have more than their template.
bool MayBeInjected(std::string_view name, const inventory::Workload& workload,
                   inventory::ClusterView& cluster) {
  std::vector<std::string_view> names;
  for (const inventory::Container& container : workload.pod->containers) names.emplace_back(container.name);
  if (NearestMatch(name, names)) return false;
  if (IsSidecarName(name) || workload.pod->asks_for_sidecar) return true;
  const inventory::Namespace* ns = cluster.FindNamespace(workload.key.ns).found;
  return ns != nullptr &&
         (inventory::AsksForSidecar(ns->labels) || inventory::AsksForSidecar(ns->annotations));
}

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

// A VerticalPodAutoscaler that does more than recommend writes requests into new pods.
bool MayBeResized(const inventory::Workload& workload, inventory::ClusterView& cluster) {
  const auto scalers = cluster.VerticalScalersOf(workload.key);
  return !scalers ||
         std::ranges::any_of(*scalers, [](const auto& scaler) { return !scaler.policies.empty(); });
}

void CheckMetric(const RuleInput& input, const inventory::ResourceMetric& metric,
                 const inventory::Workload& workload, Report& report) {
  const inventory::PodTemplate& pod = *workload.pod;
  const bool is_hpa = input.subject.kind() == Kind::kHorizontalPodAutoscaler;
  const bool is_custom = workload.key.group.find('.') != std::string::npos;
  const bool whole_pod = metric.container.empty();

  const std::vector<const inventory::Container*> containers = Measured(pod, metric.container);
  if (containers.empty()) {
    Finding& finding = ReportUnknownContainer(metric.container_field, pod, report);
    const bool may_be_injected = MayBeInjected(metric.container, workload, input.cluster);
    if (may_be_injected) {
      finding.message += ", so this works only if it is injected into the pods";
      finding.fix = "check that it is, or else " + finding.fix;
    }
    if (is_hpa || is_custom || may_be_injected) finding.severity = Severity::kWarn;
    return;
  }
  if (!metric.is_utilization || (whole_pod && pod.requests.contains(metric.resource))) return;

  std::vector<std::string_view> lacking;
  bool only_sidecars_lack = true;
  bool has_request = false;
  for (const inventory::Container* container : containers) {
    if (const auto request = container->requests.find(metric.resource);
        request != container->requests.end()) {
      has_request |= request->second > Quantity();
    } else {
      lacking.emplace_back(container->name);
      // Older HPAs leave out a native sidecar, and Istio fills in a container whose image is "auto".
      only_sidecars_lack &= (whole_pod && container->is_sidecar) || container->image == "auto";
    }
  }
  // Once a pod has requests of its own, for any resource, the HPA adds up whatever its containers have.
  if (has_request && (lacking.empty() || (whole_pod && !pod.requests.empty()))) return;
  if (!lacking.empty() && MayBeDefaulted(metric.resource, workload, input.cluster)) return;

  const std::string fault = lacking.empty()
                                ? fmt::format("a {} request of 0", metric.resource)
                                : fmt::format("no {} request in container{} {}", metric.resource,
                                              lacking.size() == 1 ? "" : "s", QuoteList(lacking, "and"));
  Finding& finding = report.Add(
      kMissingRequest, metric.field,
      fmt::format("{} has {}, so the HPA cannot compute utilization", workload.key.ToString(), fault),
      fmt::format("{} resources.requests.{} there, or use {} AverageValue", lacking.empty() ? "raise" : "add",
                  metric.resource, is_hpa ? "a target of type" : "metricType"));
  for (const std::string_view name : lacking) finding.RestsOn(name);
  finding.RestsOn(Array{workload.key.ToString(), metric.resource}).basis = Basis::kPodTemplate;
  // An injected sidecar's request would make the sum more than 0.
  const bool may_work = lacking.empty() ? whole_pod && pod.asks_for_sidecar : only_sidecars_lack;
  if (is_hpa || is_custom || may_work || MayBeResized(workload, input.cluster))
    finding.severity = Severity::kWarn;
}

// A bare number that is far more cores than the pods ask for was meant as a percentage.
void CheckCores(const Subject& subject, const inventory::ResourceMetric& metric,
                const inventory::Workload* workload, Report& report) {
  constexpr int64_t kFewestCores = 10;
  constexpr int64_t kFewestCoresWithoutRequest = 40;
  constexpr int64_t kLargestBurst = 4;
  if (metric.resource != "cpu" || metric.is_utilization) return;
  const bool is_hpa = subject.kind() == Kind::kHorizontalPodAutoscaler;
  if (!is_hpa && metric.field["metricType"].string() != "AverageValue" &&
      metric.field["metadata"]["type"].string() != "AverageValue")
    return;
  const Field target = !is_hpa
                           ? metric.field["metadata"]["value"]
                           : metric.field[metric.container.empty() ? "resource" : "containerResource"].Walk(
                                 "target.averageValue");
  const int64_t cores = target.integer().value_or(ParseInteger(target.string()).value_or(0));
  if (cores < kFewestCores || triggers::DiagnoseAverageValue("cpu", std::to_string(cores))) return;
  Quantity requested;
  if (workload != nullptr && workload->pod) {
    const auto cpu_of = [](const inventory::Resources& requests) {
      const auto request = requests.find("cpu");
      return request != requests.end() ? request->second : Quantity();
    };
    for (const inventory::Container* container : Measured(*workload->pod, metric.container))
      requested = requested + cpu_of(container->requests);
    requested = std::max(requested, cpu_of(workload->pod->requests));
  }
  if (requested > Quantity() ? Quantity::FromInteger(cores) <= requested * kLargestBurst
                             : cores < kFewestCoresWithoutRequest)
    return;
  report.Add(
      triggers::kResourceTargetUnit, target,
      fmt::format("as an AverageValue this is {} cores for each pod, so it never adds a replica", cores),
      fmt::format("use Utilization for {0} percent of the request, or write \"{0}m\"", cores));
}

void CheckRequests(const RuleInput& input, Report& report) {
  const std::vector<inventory::ResourceMetric> metrics = inventory::ResourceMetrics(input.subject);
  if (metrics.empty() || !input.subject.target()) return;
  const inventory::Workload* workload = input.Workload().found;
  for (const inventory::ResourceMetric& metric : metrics) CheckCores(input.subject, metric, workload, report);
  if (workload == nullptr || !workload->pod || workload->pod->containers.empty()) return;
  for (const inventory::ResourceMetric& metric : metrics) CheckMetric(input, metric, *workload, report);
}

constexpr const Rule* kRules[] = {&kMissingRequest};

}  // namespace

constexpr RuleSet kRequestRules = {.title = "Resource requests",
                                   .kinds = {Kind::kScaledObject, Kind::kHorizontalPodAutoscaler},
                                   .rules = kRules,
                                   .check = CheckRequests};

}  // namespace scalegate::validation
