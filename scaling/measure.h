#pragma once

#include "scaling/decision.h"

// What one of KEDA's scalers makes of its source's answer. A cron trigger's reading is its desiredReplicas
// while the window is open, and otherwise 0.
namespace scalegate::scaling {

// Numbers saturate here, far above any real metric or count, so that sums and products cannot overflow.
inline constexpr double kLargestMilli = 1e18;
inline constexpr double kLargestCount = INT32_MAX;

// A value or a target as that release converts it.
Milli ToMilli(double value, KedaRelease release);
// KEDA multiplies too, which can differ from dividing in the last digit.
inline double FromMilli(Milli value) { return static_cast<double>(value) * 0.001; }
// Rounds up.
int64_t ToCount(double replicas);

Sample Measure(const Autoscaler& scaler, const Metric& metric, Reading reading);
// The sum of the samples of pods that share a total evenly. The HPA rounds each up to thousandths.
Sample MeasurePods(Reading total, int64_t pods);
bool IsActive(const Metric& metric, Reading reading);

}  // namespace scalegate::scaling
