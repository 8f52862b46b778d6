#include "scaling/scaled_object.h"

#include <algorithm>
#include <cmath>

#include "scaling/measure.h"

namespace scalegate::scaling {
namespace {

using Behavior = Fallback::Behavior;

// Go leaves the conversion of infinity open. On amd64 it gives the lowest integer, which acts like 0.
Milli Truncate(double milli) { return std::abs(milli) <= kLargestMilli ? static_cast<Milli>(milli) : 0; }

// Counts a failure, and past the threshold gives the value that stands in for the error. That is empty but
// marked as a fallback if the formula is to see nil.
Sample WithFallback(const Autoscaler& scaler, size_t index, Sample sample, const Workload& workload,
                    KedaState& state) {
  if (!scaler.fallback || !scaler.fallback->counts_failures) return sample;
  int64_t& failures = state.triggers[index].failures;
  failures = sample.value ? 0 : failures + 1;
  if (failures <= scaler.fallback->failure_threshold) return sample;
  if (scaler.fallback->behavior == Behavior::kFormula) return {.is_fallback = true};

  const Metric& metric = scaler.formula ? scaler.metrics.back() : scaler.metrics[index];
  auto replicas = static_cast<double>(FallbackReplicas(scaler, workload.replicas));
  double target = FromMilli(metric.target.value);
  if (scaler.release < KedaRelease::k2_18) {
    const Metric& tested = scaler.release < KedaRelease::k2_17 ? scaler.metrics[index] : metric;
    if (tested.target_type == TargetType::kValue) return sample;
    target = std::trunc(target);
  } else if (metric.target_type == TargetType::kValue) {
    if (workload.ready == 0) return sample;
    replicas /= static_cast<double>(workload.ready);
  }
  return {.value = Truncate(target * 1000 * replicas), .is_fallback = true};
}

bool IsError(const Sample& sample) { return !sample.value && !sample.is_fallback; }

Sample ApplyFormula(const Autoscaler& scaler, std::span<const Sample> samples) {
  std::vector<std::optional<double>> values(scaler.TriggerCount());
  bool failed = false;
  for (size_t index = 0; index < values.size(); ++index) {
    if (scaler.metrics[index].per_pod) continue;
    const Sample& sample = samples[index];
    if (sample.is_fallback && sample.value) return sample;
    failed |= IsError(sample);
    if (sample.value) values[index] = FromMilli(*sample.value);
  }
  if (failed) return {};
  using Type = FormulaProgram::Outcome::Type;
  const FormulaProgram::Outcome outcome = scaler.formula->Evaluate(values);
  if (outcome.type == Type::kNumber) return {.value = Truncate(outcome.number * 1000)};
  if (outcome.type == Type::kError || !scaler.fallback) return {};
  const double total =
      static_cast<double>(scaler.fallback->replicas.value) * FromMilli(scaler.metrics.back().target.value);
  return {.value = Truncate(total * 1000), .is_fallback = true};
}

Decision ScaleInactive(const Autoscaler& scaler, const Activity& activity, int64_t replicas,
                       const KedaState& state, Seconds now) {
  const auto decide = [&](int64_t count, Cause cause, const Origin* origin,
                          std::optional<Seconds> until = {}) {
    return Decision{count, {.cause = cause, .origin = origin, .metric = activity.metric, .until = until}};
  };
  if (activity.failed && (!scaler.fallback || scaler.fallback->replicas.value != 0)) {
    if (scaler.fallback && scaler.release < KedaRelease::k2_17)
      return decide(scaler.fallback->replicas.value, Cause::kFallback, &scaler.fallback->replicas.origin);
    return decide(replicas, Cause::kTriggerFailed,
                  activity.metric ? &scaler.metrics[*activity.metric].origin : nullptr);
  }
  if ((scaler.idle && replicas > scaler.idle->value) || (replicas > 0 && scaler.min.value == 0)) {
    if (scaler.paused_in.value) return decide(replicas, Cause::kDisabled, &scaler.paused_in.origin);
    const Setting<Seconds>& cooldown = state.last_active ? scaler.cooldown : scaler.initial_cooldown;
    const Seconds until = state.last_active.value_or(state.created) + cooldown.value;
    if (now < until) return decide(replicas, Cause::kCoolingDown, &cooldown.origin, until);
    return decide(scaler.idle ? scaler.idle->value : 0, Cause::kCooledDown, &cooldown.origin);
  }
  if (!scaler.idle && replicas < scaler.min.value)
    return decide(scaler.min.value, Cause::kMinimum, &scaler.min.origin);
  return decide(replicas, Cause::kInactive, nullptr);
}

}  // namespace

Activity PollTriggers(const Autoscaler& scaler, std::span<const Reading> readings, const Workload& workload,
                      KedaState& state) {
  state.triggers.resize(scaler.metrics.size());
  std::vector<Sample> samples(scaler.metrics.size());
  std::optional<size_t> active;
  std::optional<size_t> failed;
  for (size_t index = 0; index < scaler.TriggerCount(); ++index) {
    const Metric& metric = scaler.metrics[index];
    if (metric.per_pod) continue;
    Sample& sample = samples[index] = Measure(scaler, metric, readings[index]);
    if (scaler.release >= KedaRelease::k2_19) sample = WithFallback(scaler, index, sample, workload, state);
    if (metric.cached) state.triggers[index].cached = sample;
    if (!failed && IsError(sample)) failed = index;
    if (!active && (IsActive(metric, readings[index]) || (sample.is_fallback && sample.value)))
      active = index;
  }
  if (scaler.formula) {
    samples.back() = ApplyFormula(scaler, samples);
    // Without a formula of the user's, each trigger is held against the activation target on its own.
    const Sample tested = scaler.sums_triggers ? *std::ranges::max_element(samples.begin(), samples.end() - 1,
                                                                           {}, &Sample::value)
                                               : samples.back();
    const bool is_above = tested.value && IsActive(scaler.metrics.back(), FromMilli(*tested.value));
    active = is_above && !failed ? std::optional(samples.size() - 1) : std::nullopt;
  }
  const std::optional<size_t> metric = active ? active : failed;
  return {.active = active || std::ranges::all_of(scaler.metrics, &Metric::per_pod),
          .failed = failed.has_value(),
          .metric = metric,
          .sample = metric ? samples[*metric] : Sample{}};
}

Decision ScaleOnActivity(const Autoscaler& scaler, const Activity& activity, int64_t replicas,
                         KedaState& state, Seconds now) {
  if (scaler.paused.value)
    return {scaler.paused_replicas.value_or(replicas), {Cause::kPaused, &scaler.paused.origin}};
  if (!activity.active && !scaler.forced_active.value)
    return ScaleInactive(scaler, activity, replicas, state, now);

  Reason reason = {Cause::kForcedActive, &scaler.forced_active.origin};
  if (activity.active) {
    reason = {Cause::kActive, activity.metric ? &scaler.metrics[*activity.metric].activation.origin : nullptr,
              activity.metric, activity.sample};
  }
  if (replicas == 0 || (scaler.idle && replicas < scaler.min.value)) {
    if (scaler.paused_out.value)
      return {replicas, {Cause::kDisabled, &scaler.paused_out.origin, activity.metric, activity.sample}};
    state.last_active = now;
    if (activity.active) reason.cause = Cause::kActivated;
    return {scaler.HpaMinimum(), reason};
  }
  if (!activity.failed) state.last_active = now;
  return {replicas, reason};
}

std::vector<Sample> ServeMetrics(const Autoscaler& scaler, std::span<const Reading> readings,
                                 const Workload& workload, KedaState& state) {
  state.triggers.resize(scaler.metrics.size());
  std::vector<Sample> samples(scaler.metrics.size());
  bool failed = false;
  for (size_t index = 0; index < scaler.TriggerCount(); ++index) {
    const Metric& metric = scaler.metrics[index];
    if (metric.per_pod) {
      samples[index] = MeasurePods(readings[index], workload.ready - workload.unmeasured);
      continue;
    }
    const std::optional<Sample>& cached = state.triggers[index].cached;
    samples[index] = WithFallback(scaler, index, cached ? *cached : Measure(scaler, metric, readings[index]),
                                  workload, state);
    failed |= IsError(samples[index]);
  }
  if (scaler.formula) samples.back() = ApplyFormula(scaler, samples);
  // After an error KEDA drops the object's scalers, and their cached values with them.
  for (size_t index = 0; failed && index < samples.size(); ++index) state.triggers[index].cached.reset();
  return samples;
}

int64_t FallbackReplicas(const Autoscaler& scaler, int64_t current) {
  const int64_t replicas = scaler.fallback->replicas.value;
  switch (scaler.fallback->behavior) {
    case Behavior::kCurrent:
      return current;
    case Behavior::kCurrentIfHigher:
      return std::max(current, replicas);
    case Behavior::kCurrentIfLower:
      return std::min(current, replicas);
    default:
      return replicas;
  }
}

bool Sleeps(const Autoscaler& scaler) {
  return scaler.controller == Autoscaler::Controller::kScaledObject &&
         (scaler.idle || scaler.min.value == 0) && !scaler.forced_active.value &&
         !std::ranges::all_of(scaler.metrics, &Metric::per_pod);
}

}  // namespace scalegate::scaling
