#pragma once

#include <string_view>

#include "telemetry/metrics.h"

namespace scalegate::telemetry {

// Adds the version, and the start time and resident memory under the names that Prometheus' clients use.
void AddProcessMetrics(Metrics& metrics, std::string_view version);

}  // namespace scalegate::telemetry
