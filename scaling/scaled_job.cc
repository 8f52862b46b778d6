#include "scaling/scaled_job.h"

#include <algorithm>

#include "scaling/measure.h"

namespace scalegate::scaling {
namespace {

using Combine = JobStrategy::Combine;
using Type = JobStrategy::Type;

// What the active triggers ask for together.
struct Demand {
  double queue = 0;
  double jobs = 0;
  double uncapped_jobs = 0;
  Reason reason = {Cause::kInactive};
};

Demand FindDemand(const Autoscaler& scaler, std::span<const Reading> readings, double room) {
  const Combine combine = scaler.strategy.combine;
  const bool adds = combine == Combine::kSum || combine == Combine::kAverage;
  Demand demand;
  double active = 0;
  for (size_t index = 0; index < scaler.metrics.size(); ++index) {
    const Metric& metric = scaler.metrics[index];
    if (metric.per_pod) continue;
    if (!readings[index] && demand.reason.cause == Cause::kInactive)
      demand.reason = {Cause::kTriggerFailed, &metric.origin, index};
    if (!IsActive(metric, readings[index])) continue;
    const Sample sample = Measure(scaler, metric, readings[index]);
    const double queue = FromMilli(sample.value.value_or(0));
    // KEDA reads only an AverageValue target here.
    const bool has_target = metric.target.value > 0 && metric.target_type == TargetType::kAverageValue;
    const double jobs = has_target ? queue / FromMilli(metric.target.value) : 0;
    const Reason reason = {Cause::kMetric, &metric.target.origin, index, sample};
    if (adds) {
      demand = {demand.queue + queue, demand.jobs + std::min(jobs, room), demand.uncapped_jobs + jobs,
                active == 0 || sample.value > demand.reason.sample.value ? reason : demand.reason};
    } else if (combine == Combine::kMin ? demand.queue == 0 || queue < demand.queue : queue > demand.queue) {
      demand = {queue, std::min(jobs, room), jobs, reason};
    }
    ++active;
  }
  const double divisor = combine == Combine::kAverage ? std::max(active, 1.0) : 1;
  return {demand.queue / divisor, std::min(demand.jobs / divisor, room), demand.uncapped_jobs / divisor,
          demand.reason};
}

// How many Jobs the strategy allows now. `running` and `room` count those above the minimum.
int64_t Budget(const Autoscaler& scaler, int64_t asked, int64_t running, int64_t pending, int64_t room) {
  const JobStrategy& strategy = scaler.strategy;
  switch (strategy.type.value) {
    case Type::kCustom: {
      const double share =
          std::clamp(static_cast<double>(running) * strategy.running_share, -kLargestCount, kLargestCount);
      return std::min(asked - strategy.deduction - static_cast<int64_t>(share), room);
    }
    case Type::kAccurate:
      return asked + running - (scaler.release >= KedaRelease::k2_19 ? pending : 0) > room ? room - running
                                                                                           : asked - pending;
    case Type::kEager:
      return std::min(room - running - pending, asked);
    default:
      return asked - running;
  }
}

}  // namespace

Decision PollScaledJob(const Autoscaler& scaler, std::span<const Reading> readings, Jobs jobs) {
  if (scaler.paused.value) return {jobs.unfinished, {Cause::kPaused, &scaler.paused.origin}};
  const int64_t max = scaler.max.value;
  const bool has_max = scaler.max.origin.written;
  const int64_t min = has_max ? std::min(scaler.min.value, max) : scaler.min.value;
  const int64_t room = has_max && scaler.min.value <= max ? max - min : max;
  if (jobs.unfinished < min) return {min, {Cause::kMinimum, &scaler.min.origin}};

  const Demand demand = FindDemand(scaler, readings, static_cast<double>(room));
  Decision decision = {jobs.unfinished, demand.reason};
  if (demand.reason.cause != Cause::kMetric && min == 0) return decision;
  const int64_t asked = ToCount(demand.jobs);
  const int64_t queue = scaler.strategy.type.value == Type::kEager ? room : ToCount(demand.queue);
  decision.replicas +=
      std::max<int64_t>(std::min(queue, Budget(scaler, asked, jobs.unfinished - min, jobs.pending, room)), 0);
  if (demand.reason.cause != Cause::kMetric) return decision;

  decision.reason.wanted = ToCount(demand.uncapped_jobs);
  if (decision.replicas == min + decision.reason.wanted) return decision;
  const bool is_full = decision.replicas == min + room && decision.reason.wanted > room;
  decision.reason.cause = is_full ? Cause::kMaximum : Cause::kJobStrategy;
  decision.reason.origin = is_full ? &scaler.max.origin : &scaler.strategy.type.origin;
  return decision;
}

}  // namespace scalegate::scaling
