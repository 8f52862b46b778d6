#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "validation/triggers/queries/query.h"

namespace scalegate::triggers {

// What the words of a metric's name suggest, in any style: `TargetResponseTime`, `http.latency_p95`.
class MetricName {
 public:
  explicit MetricName(std::string_view name);

  Measure measure() const;
  // Whether each pod has a value of its own, as with `container_cpu_usage_seconds_total`.
  bool IsPerPod() const;
  // Whether it counts waiting work, which several exporters or pods may each report in full.
  bool IsBacklog() const;
  // Each is lower-case, with "_" between the words of a phrase.
  bool HasAny(std::initializer_list<std::string_view> words) const;

 private:
  std::string words_;  // In lower case, with "_" around each.
};

// Whether a label or tag of this name tells a workload's pods apart.
bool IsPodLabel(std::string_view label);

// Whether a label or tag of this name is likely to have one value in all that a scaler measures.
bool IsScopeLabel(std::string_view label);

}  // namespace scalegate::triggers
