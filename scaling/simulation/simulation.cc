#include "scaling/simulation/simulation.h"

#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include "base/wording.h"
#include "scaling/hpa.h"
#include "scaling/measure.h"
#include "scaling/scaled_job.h"
#include "scaling/scaled_object.h"
#include "scaling/simulation/sources.h"

namespace scalegate::scaling {
namespace {

using Controller = Autoscaler::Controller;

// Bounds the memory of a ScaledJob that is polled every second for weeks.
constexpr size_t kMaxChanges = 300'000;

// Pods or Jobs that are due at one time.
struct Batch {
  Seconds due;
  int64_t count;
};

class Simulator {
 public:
  Simulator(Simulation& simulation, std::span<const Series* const> loads)
      : result_(simulation),
        scaler_(*simulation.scaler),
        scenario_(simulation.scenario),
        readings_(loads.size()) {
    for (size_t index = 0; index < loads.size(); ++index)
      sources_.emplace_back(scaler_.metrics[index], loads[index], scenario_);
    replicas_ = ready_ = scenario_.replicas.value_or(scaler_.is_job() ? 0 : RestingReplicas(scaler_));
    if (scaler_.is_job() && replicas_ > 0) finishing_.push_back({JobDuration(), replicas_});
    result_.timeline = {{0, replicas_}};
    result_.readings.assign(scaler_.TriggerCount(), {});
    result_.summary = {.peak = replicas_};
  }

  // False if there are too many changes.
  bool Run() {
    for (; now_ <= result_.span && result_.timeline.size() <= kMaxChanges; Wait()) {
      const std::optional<size_t> pushing = Read();
      for (; !starting_.empty() && starting_.front().due <= now_; starting_.pop_front())
        ready_ += starting_.front().count;
      if (scaler_.is_job()) {
        StepJobs();
        continue;
      }
      if (scaler_.controller == Controller::kScaledObject) StepKeda(pushing);
      if (now_ > 0 && now_ % kSyncPeriod == 0 && !scaler_.paused.value) StepHpa();
    }
    const bool keda_decides = hpa_reason_.cause == Cause::kAtZero || hpa_reason_.cause == Cause::kStart ||
                              keda_reason_.cause == Cause::kCoolingDown || replicas_ == 0;
    result_.last_reason = keda_decides ? keda_reason_ : hpa_reason_;
    return now_ > result_.span;
  }

 private:
  Seconds JobDuration() const { return scenario_.job_duration.value_or(kDefaultJobDuration); }
  Workload workload() const { return {.replicas = replicas_, .pods = replicas_, .ready = ready_}; }

  // Returns a push scaler that has been active up to now, or is so from now on.
  std::optional<size_t> Read() {
    std::optional<size_t> pushing;
    for (size_t index = 0; index < result_.readings.size(); ++index) {
      const Metric& metric = scaler_.metrics[index];
      const Reading before = std::exchange(readings_[index], sources_[index].AdvanceTo(now_, ready_));
      const Reading reading = readings_[index];
      if (now_ == 0 || reading != before) result_.readings[index].push_back({now_, reading});
      if (sources_[index].is_queue())
        result_.summary.peak_backlog = std::max(result_.summary.peak_backlog, reading);
      if (metric.pushes && (IsActive(metric, before) || IsActive(metric, reading))) pushing = index;
    }
    return pushing;
  }

  void StepKeda(std::optional<size_t> pushing) {
    const auto act = [&](const Activity& activity) {
      const Decision decision = ScaleOnActivity(scaler_, activity, replicas_, keda_, now_);
      keda_reason_ = decision.reason;
      Apply(decision);
    };
    if (pushing) {
      act({.active = true,
           .metric = pushing,
           .sample = Measure(scaler_, scaler_.metrics[*pushing], readings_[*pushing])});
    }
    if (now_ % scaler_.polling.value == 0) act(PollTriggers(scaler_, readings_, workload(), keda_));
  }

  void StepHpa() {
    const std::vector<Sample> samples = ReadsMetrics(scaler_, workload())
                                            ? ServeMetrics(scaler_, readings_, workload(), keda_)
                                            : std::vector<Sample>();
    const Decision decision = SyncHpa(scaler_, samples, workload(), hpa_, now_);
    const bool waited = hpa_reason_.until && *hpa_reason_.until <= now_;
    Apply(decision, waited ? hpa_reason_.origin : nullptr);
    hpa_reason_ = decision.reason;
  }

  // A real Job takes a little longer than its work, so a poll in its last second still counts it.
  void StepJobs() {
    if (now_ % scaler_.polling.value == 0) {
      const Decision decision = PollScaledJob(scaler_, readings_, {replicas_, replicas_ - ready_});
      if (decision.replicas > replicas_) {
        finishing_.push_back({now_ + scenario_.pod_startup + JobDuration(), decision.replicas - replicas_});
        created_ += decision.replicas - replicas_;
      }
      keda_reason_ = decision.reason;
      Apply(decision);
    }
    for (; !finishing_.empty() && finishing_.front().due <= now_; finishing_.pop_front()) {
      ready_ -= finishing_.front().count;
      replicas_ -= finishing_.front().count;
      result_.timeline.push_back({now_, replicas_, created_, {Cause::kJobsFinished}});
    }
  }

  void Apply(const Decision& decision, const Origin* waited_for = nullptr) {
    const int64_t added = decision.replicas - std::exchange(replicas_, decision.replicas);
    if (added == 0) return;
    result_.timeline.push_back({now_, replicas_, created_, decision.reason, waited_for});
    result_.summary.peak = std::max(result_.summary.peak, replicas_);
    ++result_.summary.changes;
    if (added > 0 && scenario_.pod_startup > 0)
      return starting_.push_back({now_ + scenario_.pod_startup, added});
    // Pods that are not ready go first, the newest of them before the others.
    int64_t removed = -added;
    while (removed > 0 && !starting_.empty()) {
      const int64_t taken = std::min(removed, starting_.back().count);
      removed -= taken;
      starting_.back().count -= taken;
      if (starting_.back().count == 0) starting_.pop_back();
    }
    ready_ -= removed;
  }

  // Goes on to the next second in which something can happen.
  void Wait() {
    const auto next_multiple = [&](Seconds period) { return (now_ / period + 1) * period; };
    Seconds next = std::min(
        {next_multiple(kSyncPeriod), next_multiple(scaler_.polling.value), std::max(result_.span, now_ + 1)});
    for (const MetricSource& source : sources_) next = std::min(next, source.NextChange());
    if (!starting_.empty()) next = std::min(next, starting_.front().due);
    if (!finishing_.empty()) next = std::min(next, finishing_.front().due);
    const Seconds passed = std::min(next, result_.span) - now_;
    result_.summary.replica_hours += static_cast<double>(replicas_) * static_cast<double>(passed) / kHour;
    if (replicas_ >= scaler_.max.value) result_.summary.at_maximum += passed;
    now_ = next;
  }

  Simulation& result_;
  const Autoscaler& scaler_;
  const Scenario& scenario_;
  std::vector<MetricSource> sources_;
  std::vector<Reading> readings_;
  Seconds now_ = 0;

  int64_t replicas_ = 0;
  int64_t ready_ = 0;
  int64_t created_ = 0;
  std::deque<Batch> starting_;
  std::deque<Batch> finishing_;

  KedaState keda_;
  HpaState hpa_;
  Reason keda_reason_;
  Reason hpa_reason_;
};

std::string ExampleLoad(const Metric& metric) {
  return fmt::format("{}=0s:0,1m:{}", Printable(metric.name),
                     metric.type == "cpu"      ? "2.5"
                     : metric.type == "memory" ? "2Gi"
                                               : "500");
}

// For each metric, its load or null.
Result<std::vector<const Series*>> BindLoads(const Autoscaler& scaler, const Scenario& scenario) {
  std::vector<const Series*> loads(scaler.metrics.size());
  for (const ForTrigger<Series>& load : scenario.loads) {
    const Result<size_t> index = FindTrigger(scaler, load.trigger);
    if (!index)
      return Error{fmt::format("{} (as in {})", index.error().message, ExampleLoad(scaler.metrics.front()))};
    if (std::exchange(loads[*index], &load.value) != nullptr)
      return Error{Quote(load.trigger) + " has two loads; join them, as in 0s:0,1m:500,5m:0"};
  }
  for (size_t index = 0; index < scaler.TriggerCount(); ++index) {
    const Metric& metric = scaler.metrics[index];
    if (loads[index] == nullptr && !metric.cron)
      return Error{fmt::format("the trigger {} has no load; give it one, as in {}", Quote(metric.name),
                               ExampleLoad(metric))};
    if (metric.in_hpa && metric.target_type == TargetType::kUtilization && !metric.request &&
        !scaler.is_job()) {
      return Error{fmt::format(
          "the target of {} is a share of the pods' {} request; add {} with that request to the inputs",
          Quote(metric.name), Printable(metric.type), scaler.target.ToString())};
    }
  }
  if (scenario.per_replica && std::ranges::none_of(scaler.metrics, MetricSource::CanBeQueue))
    return Error{"a rate per replica needs a trigger that measures a queue, such as Kafka's lag"};
  return loads;
}

Seconds LastStep(const Scenario& scenario) {
  Seconds last = 0;
  for (const ForTrigger<Series>& load : scenario.loads) last = std::max(last, load.value.back().at);
  return last;
}

// What a trial shows of the time after the last step of its loads.
struct Aftermath {
  Seconds last_change = 0;
  // After half a day.
  bool still_grows = false;
  bool still_shrinks = false;

  bool flaps() const { return still_grows && still_shrinks; }
};

Aftermath FindAftermath(const Simulation& trial, Seconds last_step) {
  Aftermath aftermath = {last_step};
  // A ScaledJob replaces the Jobs of its minimum for ever.
  const int64_t quiet = trial.scaler->is_job() ? RestingReplicas(*trial.scaler) : -1;
  for (size_t index = 1; index < trial.timeline.size(); ++index) {
    const Change& change = trial.timeline[index];
    const int64_t before = trial.timeline[index - 1].replicas;
    if (change.at <= last_step || std::max(change.replicas, before) <= quiet) continue;
    aftermath.last_change = change.at;
    if (change.at > last_step + kDay / 2)
      (change.replicas > before ? aftermath.still_grows : aftermath.still_shrinks) = true;
  }
  return aftermath;
}

}  // namespace

int64_t Simulation::ReplicasAt(Seconds time) const {
  return std::prev(std::ranges::upper_bound(timeline, time, {}, &Change::at))->replicas;
}

int64_t RestingReplicas(const Autoscaler& scaler) {
  if (scaler.is_job()) return std::min(scaler.min.value, scaler.max.value);
  return !Sleeps(scaler) ? scaler.HpaMinimum() : scaler.idle ? scaler.idle->value : 0;
}

Result<Autoscaler> Complete(Autoscaler scaler, const Scenario& scenario) {
  for (const ForTrigger<double>& target : scenario.targets) {
    const Result<size_t> index = FindTrigger(scaler, target.trigger);
    if (!index) return index.error();
    scaler.metrics[*index].target = {ToMilli(target.value, kNewestRelease)};
  }
  for (Metric& metric : scaler.metrics) {
    if (metric.kafka && scenario.partitions) metric.kafka->partitions = scenario.partitions;
    if (metric.in_hpa && metric.target.value <= 0) {
      return Error{fmt::format("the manifest does not tell the target of {}; give it, as in --target {}=10",
                               Quote(metric.name), Printable(metric.name))};
    }
  }
  return scaler;
}

Result<Simulation> Simulate(const Autoscaler& scaler, const Scenario& scenario) {
  Result<Autoscaler> complete = Complete(scaler, scenario);
  if (!complete) return complete.error();
  const auto loads = BindLoads(scaler, scenario);
  if (!loads) return loads.error();
  Simulation simulation = {std::make_shared<Autoscaler>(*std::move(complete)), scenario};
  const auto run = [&](Seconds span) {
    simulation.span = span;
    return Simulator(simulation, *loads).Run();
  };
  const auto run_until_settled = [&] {
    const Seconds last_step = LastStep(scenario);
    Aftermath aftermath;
    for (const Seconds trial : {last_step + kDay, kLongestSpan}) {
      if (!run(trial)) return false;
      aftermath = FindAftermath(simulation, last_step);
      const bool is_under_way = aftermath.still_grows || aftermath.still_shrinks ||
                                simulation.last_reason.until || scenario.job_duration > kDay / 2;
      if (aftermath.flaps() || !is_under_way) break;
    }
    // A count that never settles is shown for an hour.
    const Seconds span = aftermath.flaps()
                             ? last_step + kHour
                             : aftermath.last_change + std::max<Seconds>(aftermath.last_change / 10, 60);
    return run(std::min((span + 59) / 60 * 60, kLongestSpan));
  };
  // Only cron triggers need no load, and most schedules repeat weekly.
  if (scenario.span || scenario.loads.empty() ? run(scenario.span.value_or(7 * kDay)) : run_until_settled())
    return simulation;
  return Error{fmt::format("the count changes more than {} times; simulate a shorter time", kMaxChanges),
               {},
               ErrorCode::kOverLimit};
}

}  // namespace scalegate::scaling
