#pragma once

#include <optional>
#include <vector>

#include "scaling/simulation/scenario.h"

namespace scalegate::scaling {

// What one metric's source answers as time goes on: a load, a queue that it fills, or a cron schedule.
// It borrows its arguments.
class MetricSource {
 public:
  // `load` is null for a schedule and for a formula.
  MetricSource(const Metric& metric, const Series* load, const Scenario& scenario);

  static bool CanBeQueue(const Metric& metric) {
    return !metric.per_pod && !metric.cron && metric.window.value == 0;
  }
  bool is_queue() const { return rate_.has_value(); }

  // `workers` were ready since the last call. No call may be later than NextChange.
  Reading AdvanceTo(Seconds now, int64_t workers);
  Seconds NextChange() const;

 private:
  Reading ReadSchedule();
  double Average() const;

  const Metric& metric_;
  const Series* load_;
  Seconds start_;
  std::optional<double> rate_;
  Seconds now_ = 0;
  size_t step_ = 0;
  double arrivals_ = 0;  // They go on while the source fails.
  double backlog_ = 0;
  // Of the schedule, from the scenario's start.
  Seconds next_start_ = 0;
  Seconds next_end_ = 0;
};

}  // namespace scalegate::scaling
