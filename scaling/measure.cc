#include "scaling/measure.h"

#include <algorithm>
#include <cmath>

namespace scalegate::scaling {
namespace {

Sample CapLag(const Metric& metric, int64_t lag) {
  const int64_t reported = lag;
  const int64_t threshold = metric.target.value / 1000;
  const int64_t partitions = metric.kafka->partitions.value_or(0);
  if (partitions > 0 && threshold > 0) {
    if (metric.kafka->even) {
      int64_t consumers = std::clamp<int64_t>((lag + threshold - 1) / threshold, 1, partitions);
      while (partitions % consumers != 0) ++consumers;
      lag = consumers * threshold;
    }
    // Lag is taken to be spread over as many partitions as it can be.
    const int64_t cap = metric.kafka->only_lagging ? std::min(partitions, reported) : partitions;
    if (lag / threshold > cap) lag = cap * threshold;
  }
  return {.value = lag * 1000, .is_capped = lag < reported};
}

}  // namespace

Milli ToMilli(double value, KedaRelease release) {
  if (!std::isfinite(value)) return 0;
  const double milli = std::clamp(value * 1000, -kLargestMilli, kLargestMilli);
  return release >= KedaRelease::k2_20 ? std::llround(std::max(milli, 0.0)) : static_cast<Milli>(milli);
}

int64_t ToCount(double replicas) {
  return replicas > 0 ? static_cast<int64_t>(std::ceil(std::min(replicas, kLargestCount))) : 0;
}

Sample Measure(const Autoscaler& scaler, const Metric& metric, Reading reading) {
  if (!reading) return {};
  if (metric.cron && *reading == 0 && scaler.release < KedaRelease::k2_18) return {.value = 1000};
  // KEDA converts only the values of its own scalers.
  const bool is_kedas = scaler.controller != Autoscaler::Controller::kHpa && !metric.per_pod;
  const Milli value = ToMilli(*reading, is_kedas ? scaler.release : kNewestRelease);
  return metric.kafka ? CapLag(metric, value / 1000) : Sample{.value = value};
}

Sample MeasurePods(Reading total, int64_t pods) {
  if (!total || pods <= 0) return {};
  const double nanos = std::floor(*total * 1e9 / static_cast<double>(pods));
  return {.value = static_cast<Milli>(
              std::clamp(std::ceil(nanos / 1e6) * static_cast<double>(pods), 0.0, kLargestMilli))};
}

bool IsActive(const Metric& metric, Reading reading) {
  if (!reading || metric.per_pod) return false;
  return metric.cron ? *reading != 0 : *reading > metric.activation.value;
}

}  // namespace scalegate::scaling
