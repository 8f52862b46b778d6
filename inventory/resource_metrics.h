#pragma once

#include <string_view>
#include <vector>

#include "resources/subject.h"

namespace scalegate::inventory {

// A metric that the HPA takes from the target's own pods. It borrows the subject's document.
struct ResourceMetric {
  std::string_view resource;   // "cpu" or "memory".
  std::string_view container;  // Empty for the whole pod.
  bool is_utilization;         // A share of the request, not an amount.
  Field field;                 // The trigger or metric, or where an HPA's implicit one would be written.
  Field container_field;
};

// Those of a ScaledObject or an HPA, up to a bound. An HPA without metrics measures cpu utilization.
std::vector<ResourceMetric> ResourceMetrics(const Subject& subject);

}  // namespace scalegate::inventory
