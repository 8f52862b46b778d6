#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "scaling/decision.h"

// What a scaler is put through, and how users write that.
namespace scalegate::scaling {

inline constexpr Seconds kHour = 3600;
inline constexpr Seconds kDay = 24 * kHour;
inline constexpr Seconds kLongestSpan = 35 * kDay;

// A value that holds until the next.
struct Step {
  Seconds at = 0;
  Reading value{};

  bool operator==(const Step&) const = default;
};

// In order of time, from second 0.
using Series = std::vector<Step>;

template <typename T>
struct ForTrigger {
  std::string trigger;  // A name, or else a type.
  T value;
};

struct Scenario {
  std::vector<ForTrigger<Series>> loads{};  // A cron trigger without one follows its schedule.
  std::vector<ForTrigger<double>> targets{};
  std::optional<int64_t> replicas{};  // By default, what the scaler has without load.
  std::optional<Seconds> span{};      // By default, until the count has settled.
  std::optional<Seconds> start{};     // A Unix time. By default 0.
  Seconds pod_startup = 0;
  std::optional<Seconds> job_duration{};
  std::optional<double> per_replica{};  // It makes each load the arrivals a second at a queue.
  std::optional<int64_t> partitions{};
};

// One member of Scenario: a flag of `simulate`, and a key of a test case.
struct ScenarioOption {
  std::string_view flag;
  std::string_view key;
  std::string_view value_name;
  std::string_view help;
  std::optional<Error> (*set)(std::string_view text, Scenario& scenario);
};

std::span<const ScenarioOption> ScenarioOptions();

// Whole seconds up to kLongestSpan, such as "90s", "1h30m" or "7d".
Result<Seconds> ParseSpan(std::string_view text);
Result<Seconds> ParsePositiveSpan(std::string_view text);

// The index of the trigger that has this name, or else alone has this type.
Result<size_t> FindTrigger(const Autoscaler& scaler, std::string_view name);

}  // namespace scalegate::scaling
