#include "inventory/resource_metrics.h"

#include "base/text.h"

namespace scalegate::inventory {
namespace {

// Each metric costs its users a pass over the pod's containers.
constexpr size_t kMaxMetrics = 64;

ResourceMetric OfTrigger(const Field& trigger) {
  const Field container = trigger["metadata"]["containerName"];
  // Up to KEDA 2.17 metadata.type wins over metricType, and later it is refused.
  const Field legacy = trigger["metadata"]["type"];
  const Field type = legacy.string().empty() ? trigger["metricType"] : legacy;
  return {trigger["type"].string(), Trim(container.string()), type.string() == "Utilization", trigger,
          container};
}

ResourceMetric OfHpaMetric(const Field& metric) {
  const Field source =
      metric[metric["type"].string() == "ContainerResource" ? "containerResource" : "resource"];
  // The HPA goes by which amount is set, not by target.type.
  return {source["name"].string(), source["container"].string(),
          source["target"]["averageUtilization"].present(), metric, source["container"]};
}

}  // namespace

std::vector<ResourceMetric> ResourceMetrics(const Subject& subject) {
  const bool is_hpa = subject.kind() == Kind::kHorizontalPodAutoscaler;
  if (!is_hpa && subject.kind() != Kind::kScaledObject) return {};
  const Field list = is_hpa ? subject.spec()["metrics"] : subject.triggers();
  const std::span<const Value> items = list.value().items();
  if (is_hpa && items.empty()) {
    const Field percentage = subject.spec()["targetCPUUtilizationPercentage"];
    // autoscaling/v1 keeps its other metrics in this annotation.
    if (!percentage.present() && subject.annotation("autoscaling.alpha.kubernetes.io/metrics").present())
      return {};
    const Field field = percentage.present() ? percentage : list;
    return {{"cpu", "", true, field, field}};
  }
  std::vector<ResourceMetric> metrics;
  for (size_t index = 0; index < items.size() && metrics.size() < kMaxMetrics; ++index) {
    if (!is_hpa && !IsResourceTrigger(items[index]["type"].string())) continue;
    const ResourceMetric metric = is_hpa ? OfHpaMetric(list.At(index)) : OfTrigger(list.At(index));
    if (IsResourceTrigger(metric.resource)) metrics.push_back(metric);
  }
  return metrics;
}

}  // namespace scalegate::inventory
