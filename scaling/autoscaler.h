#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "resources/keda_release.h"
#include "resources/kinds.h"
#include "scaling/cron.h"
#include "scaling/formula/program.h"

// A scaler of any kind as its controllers see it, with every default filled in. See reader.h.
namespace scalegate::scaling {

using Seconds = int64_t;  // A span, or a Unix time.
using Milli = int64_t;    // Thousandths, in which the HPA holds samples and targets.

// Where a setting is written, or would be.
struct Origin {
  std::string field{};  // "spec.cooldownPeriod". Empty if this kind of scaler cannot set it.
  bool written = false;
};

template <typename T>
struct Setting {
  T value{};
  Origin origin{};
};

enum class TargetType : uint8_t { kAverageValue, kValue, kUtilization };

struct CronWindow {
  CronSchedule start;  // Both have their zone set.
  CronSchedule end;
  int64_t replicas = 0;
};

// How Kafka's scalers limit the lag that they report.
struct PartitionCap {
  std::optional<int64_t> partitions{};  // No manifest has it. While it is unknown, nothing is capped.
  bool only_lagging = false;
  bool even = false;
  bool skips_stuck = false;  // Lag on a partition whose offset stands still is not reported.
};

// A trigger, a metric of an HPA, or the result of a formula.
struct Metric {
  std::string name{};  // Its own, or else its type. Those that would share one get "-1", "-2" and so on.
  // A trigger's type, "http" or "formula". An HPA has "cpu", "memory", "pods", "object" and "external".
  std::string type{};
  Origin origin{};
  TargetType target_type = TargetType::kAverageValue;
  Setting<Milli> target{};  // Of a percentage for kUtilization. Zero if the manifest does not tell.
  Setting<double> activation{};

  bool per_pod = false;  // Each pod has a sample, and the value is their sum.
  bool in_hpa = true;    // False if a formula stands in its place.
  bool cached = false;
  bool pushes = false;  // It activates without waiting for a poll.

  std::string container{};
  std::optional<Milli> request{};  // Of one pod. kUtilization fails without it.
  Setting<Seconds> window{};       // Over which the HTTP add-on averages a rate.
  std::optional<CronWindow> cron{};
  std::optional<PartitionCap> kafka{};
};

struct RatePolicy {
  bool is_percent = false;
  int64_t amount = 0;
  Seconds period = 0;
  Origin origin{};
};

// One direction of an HPA's `behavior`.
struct ScalingRules {
  enum class Select : uint8_t { kMax, kMin, kDisabled };

  Setting<Seconds> window{};
  Setting<Select> select{};
  Setting<double> tolerance{};
  std::vector<RatePolicy> policies{};
};

struct Fallback {
  enum class Behavior : uint8_t { kStatic, kCurrent, kCurrentIfHigher, kCurrentIfLower, kFormula };

  int64_t failure_threshold = 0;
  Setting<int64_t> replicas{};
  Behavior behavior = Behavior::kStatic;
  bool counts_failures = true;  // False beside a formula whose target is not written as an integer.
};

struct JobStrategy {
  enum class Type : uint8_t { kDefault, kCustom, kAccurate, kEager };
  enum class Combine : uint8_t { kMax, kMin, kAverage, kSum };

  Setting<Type> type{};
  Combine combine = Combine::kMax;
  int64_t deduction = 0;
  double running_share = 0;
};

struct Autoscaler {
  // A Function and an HTTPScaledObject are run by the ScaledObject that they make.
  enum class Controller : uint8_t { kHpa, kScaledObject, kScaledJob };

  ObjectKey key{};
  ObjectKey target{};  // A ScaledJob is its own.
  Controller controller = Controller::kHpa;
  KedaRelease release = kDefaultRelease;

  Setting<int64_t> min{};
  Setting<int64_t> max{};
  Setting<int64_t> ceiling{};  // In pods, unless it is paused. See inventory/ceiling.h.
  // In the order written. With a formula, its result comes last.
  std::vector<Metric> metrics{};
  std::optional<FormulaProgram> formula{};  // Its variables are `metrics`.
  bool sums_triggers =
      false;  // The modifiers have only a target, and `formula` is the sum that the HPA takes.

  // Without any `behavior` the HPA follows other rules, and reads only the tolerances and `down.window`.
  bool has_behavior = false;
  ScalingRules up{};
  ScalingRules down{};

  Setting<Seconds> polling{};
  Setting<Seconds> cooldown{};
  Setting<Seconds> initial_cooldown{};
  std::optional<Setting<int64_t>> idle{};
  std::optional<Fallback> fallback{};
  JobStrategy strategy{};

  // KEDA's annotations.
  Setting<bool> paused{};
  std::optional<int64_t> paused_replicas{};
  Setting<bool> paused_in{};
  Setting<bool> paused_out{};
  Setting<bool> forced_active{};

  size_t TriggerCount() const { return metrics.size() - (formula ? 1 : 0); }
  bool is_job() const { return controller == Controller::kScaledJob; }
  int64_t HpaMinimum() const {
    return controller == Controller::kScaledObject && min.value < 1 ? 1 : min.value;
  }
};

}  // namespace scalegate::scaling
