#pragma once

#include <cstdint>
#include <optional>

#include "scaling/autoscaler.h"

// What the step functions of hpa.h, scaled_object.h and scaled_job.h take and give. All of them are pure.
namespace scalegate::scaling {

// What a metric's source answers, in its own units: for cpu, the cores of all pods. Empty for an error.
using Reading = std::optional<double>;

// What the HPA gets for a metric.
struct Sample {
  std::optional<Milli> value{};  // The total, not the average. Empty for an error.
  bool is_fallback = false;
  bool is_capped = false;  // By Kafka's partitions.
};

struct Workload {
  static Workload AllReady(int64_t count) { return {.replicas = count, .pods = count, .ready = count}; }

  int64_t replicas = 0;    // spec.replicas
  int64_t pods = 0;        // status.replicas
  int64_t ready = 0;       // The other pods count as starting.
  int64_t unmeasured = 0;  // Ready pods that have no sample of their own.
};

// What had the last word.
enum class Cause : uint8_t {
  kMetric,        // The leading metric got the count that it asks for.
  kTolerance,     // It asks for another, but is too near its target.
  kStartingPods,  // It asks for another, but pods without a sample might undo that.
  kMetricFailed,  // No metric can be read, or one cannot and the rest ask for fewer.
  kMinimum,
  kMaximum,
  kUpWindow,
  kDownWindow,
  kUpRate,
  kDownRate,
  kDisabled,  // By selectPolicy, or by a one-way pause.
  kAtZero,    // The HPA leaves a workload without replicas alone.

  kActivated,
  kActive,  // KEDA leaves the count to the HPA.
  kForcedActive,
  kInactive,  // Nothing is above its activation threshold, and there is nothing to remove.
  kCoolingDown,
  kCooledDown,
  kTriggerFailed,
  kFallback,  // Set directly, as KEDA did before 2.17. Later, see Sample::is_fallback.
  kPaused,

  kJobStrategy,  // The strategy allowed another number of Jobs than the metric asks for.
  // Only a simulation gives these.
  kStart,
  kJobsFinished,
};

// It points into the Autoscaler.
struct Reason {
  Cause cause = Cause::kStart;
  const Origin* origin = nullptr;      // The setting that had the last word.
  std::optional<size_t> metric{};      // The one that led or failed.
  Sample sample{};                     // Of that metric.
  int64_t wanted = 0;                  // The count that it asks for.
  const RatePolicy* policy = nullptr;  // For a rate. Null for the HPA's limit without `behavior`.
  std::optional<Seconds> until{};      // When a window, a rate or a cooldown lets the count move.
};

struct Decision {
  int64_t replicas = 0;
  Reason reason{};
};

}  // namespace scalegate::scaling
