#pragma once

#include <span>
#include <vector>

#include "scaling/decision.h"

// The HorizontalPodAutoscaler controller of Kubernetes 1.34, with its default flags.
namespace scalegate::scaling {

inline constexpr Seconds kSyncPeriod = 15;

// What the controller remembers. An empty one has not seen the HPA yet.
struct HpaState {
  struct Entry {
    Seconds time;
    int64_t replicas;
  };
  std::vector<Entry> recommendations{};  // Oldest first.
  std::vector<Entry> added{};
  std::vector<Entry> removed{};
};

// What one metric asks for.
struct Proposal {
  int64_t replicas = 0;
  int64_t wanted = 0;            // But for the tolerance and starting pods.
  Cause cause = Cause::kMetric;  // Or kTolerance, kStartingPods or kMetricFailed.
  double ratio = 0;              // Of the value to the target.
  Milli shown = 0;               // As in the HPA's status: an average, a value or a percentage.
};

Proposal Propose(const Autoscaler& scaler, const Metric& metric, Sample sample, const Workload& workload);

// The reverse of Proposal::shown. The status is rounded, so this is the roundest total that fits it.
Sample SampleFromStatus(const Metric& metric, Milli shown, const Workload& workload);

// False if a sync decides without them, since the count is zero or out of bounds.
bool ReadsMetrics(const Autoscaler& scaler, const Workload& workload);

// One sync. `samples` are in the order of Autoscaler::metrics, and may be empty unless it ReadsMetrics.
Decision SyncHpa(const Autoscaler& scaler, std::span<const Sample> samples, const Workload& workload,
                 HpaState& state, Seconds now);

}  // namespace scalegate::scaling
