#pragma once

#include <span>
#include <vector>

#include "scaling/decision.h"

// KEDA's part of a ScaledObject: it wakes and stops the workload, and serves the HPA's metrics. Readings and
// samples are in the order of Autoscaler::metrics, and a formula's reading is ignored.
namespace scalegate::scaling {

struct KedaState {
  struct Trigger {
    int64_t failures = 0;            // In a row.
    std::optional<Sample> cached{};  // From the last poll.
  };

  Seconds created = 0;
  std::optional<Seconds> last_active{};
  std::vector<Trigger> triggers{};  // Grows as needed.
};

struct Activity {
  bool active = false;
  bool failed = false;             // Some trigger gave an error.
  std::optional<size_t> metric{};  // The first that is active, or else failed.
  Sample sample{};
};

// The first half of a poll.
Activity PollTriggers(const Autoscaler& scaler, std::span<const Reading> readings, const Workload& workload,
                      KedaState& state);

// The second half of a poll, and all that happens when a push scaler reports activity.
Decision ScaleOnActivity(const Autoscaler& scaler, const Activity& activity, int64_t replicas,
                         KedaState& state, Seconds now);

// What the HPA gets when it asks, after caching, fallback and the formula. It serves a plain HPA too.
std::vector<Sample> ServeMetrics(const Autoscaler& scaler, std::span<const Reading> readings,
                                 const Workload& workload, KedaState& state);

// The count that a metric on its fallback asks for. The scaler must have a fallback.
int64_t FallbackReplicas(const Autoscaler& scaler, int64_t current);

// Whether KEDA ever takes the workload below the HPA's minimum.
bool Sleeps(const Autoscaler& scaler);

}  // namespace scalegate::scaling
