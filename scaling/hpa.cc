#include "scaling/hpa.h"

#include <algorithm>
#include <cmath>

#include "scaling/measure.h"

// The controller computes in doubles, so the order of the operations here is part of the model.
namespace scalegate::scaling {
namespace {

using Entry = HpaState::Entry;
using Select = ScalingRules::Select;

bool IsTolerated(const Autoscaler& scaler, double ratio) {
  return 1 - scaler.down.tolerance.value <= ratio && ratio <= 1 + scaler.up.tolerance.value;
}

Proposal ProposeExternal(const Autoscaler& scaler, const Metric& metric, Milli total,
                         const Workload& workload) {
  const auto value = static_cast<double>(total);
  const auto target = static_cast<double>(metric.target.value);
  Proposal proposal;
  int64_t unchanged = workload.replicas;
  if (metric.target_type == TargetType::kValue) {
    proposal.ratio = value / target;
    proposal.shown = total;
    proposal.wanted = ToCount(proposal.ratio * static_cast<double>(unchanged == 0 ? 1 : workload.ready));
  } else {
    unchanged = workload.pods;
    const int64_t pods = std::max<int64_t>(unchanged, 1);
    proposal.ratio = value / (target * static_cast<double>(pods));
    proposal.shown = (total + pods - 1) / pods;
    proposal.wanted = ToCount(value / target);
  }
  proposal.replicas = unchanged > 0 && IsTolerated(scaler, proposal.ratio) ? unchanged : proposal.wanted;
  if (proposal.replicas != proposal.wanted) proposal.cause = Cause::kTolerance;
  return proposal;
}

// A whole percentage of the request, or the average, cut to thousandths.
Milli PerPod(const Metric& metric, double total, int64_t pods) {
  const auto count = static_cast<double>(pods);
  const double result = metric.target_type == TargetType::kUtilization
                            ? std::floor(100 * total / (static_cast<double>(*metric.request) * count)) * 1000
                            : total / count;
  return static_cast<Milli>(std::min(result, kLargestMilli));
}

Proposal ProposePerPod(const Autoscaler& scaler, const Metric& metric, Milli sum, const Workload& workload) {
  const bool is_utilization = metric.target_type == TargetType::kUtilization;
  const int64_t counted = workload.ready - workload.unmeasured;
  if (counted <= 0 || (is_utilization && metric.request.value_or(0) <= 0))
    return {.cause = Cause::kMetricFailed};
  const auto target = static_cast<double>(metric.target.value);
  auto total = static_cast<double>(sum);
  Proposal proposal = {.replicas = workload.replicas, .shown = PerPod(metric, total, counted)};
  proposal.ratio = static_cast<double>(proposal.shown) / target;
  proposal.wanted = ToCount(proposal.ratio * static_cast<double>(counted));

  // Pods without a sample are taken to be idle on the way up, and busy on the way down.
  const int64_t included = proposal.ratio > 1 ? std::max(workload.pods, workload.ready) : workload.ready;
  if (proposal.ratio < 1) {
    const double busy =
        is_utilization
            ? std::floor(static_cast<double>(*metric.request) * std::max(100.0, target / 1000) / 100)
            : target;
    total += busy * static_cast<double>(workload.unmeasured);
  }
  const double ratio = static_cast<double>(PerPod(metric, total, included)) / target;
  const int64_t replicas = ToCount(ratio * static_cast<double>(included));
  const bool reverses =
      included > counted && (ratio > 1 ? proposal.ratio < 1 || replicas < workload.replicas
                                       : proposal.ratio > 1 || replicas > workload.replicas);
  if (!reverses && !IsTolerated(scaler, ratio)) proposal.replicas = replicas;
  if (proposal.replicas != proposal.wanted)
    proposal.cause = IsTolerated(scaler, proposal.ratio) ? Cause::kTolerance : Cause::kStartingPods;
  return proposal;
}

// The largest proposal.
Decision Recommend(const Autoscaler& scaler, std::span<const Sample> samples, const Workload& workload) {
  std::optional<Decision> best;
  std::optional<size_t> failed;
  for (size_t index = 0; index < scaler.metrics.size(); ++index) {
    const Metric& metric = scaler.metrics[index];
    if (!metric.in_hpa) continue;
    const Proposal proposal = Propose(scaler, metric, samples[index], workload);
    if (proposal.cause == Cause::kMetricFailed) {
      if (!failed) failed = index;
    } else if (!best || proposal.replicas > best->replicas) {
      const ScalingRules& rules = proposal.ratio > 1 ? scaler.up : scaler.down;
      const Origin& origin = proposal.cause == Cause::kTolerance ? rules.tolerance.origin
                             : samples[index].is_fallback && scaler.fallback
                                 ? scaler.fallback->replicas.origin
                                 : metric.target.origin;
      best = {proposal.replicas, {proposal.cause, &origin, index, samples[index], proposal.wanted}};
    }
  }
  if (best && (!failed || best->replicas >= workload.replicas)) return *best;
  return {workload.replicas,
          {.cause = Cause::kMetricFailed,
           .origin = failed ? &scaler.metrics[*failed].origin : nullptr,
           .metric = failed,
           .wanted = best ? best->replicas : workload.replicas}};
}

void Overrule(Decision& decision, int64_t replicas, Cause cause, const Origin& origin,
              std::optional<Seconds> until = std::nullopt, const RatePolicy* policy = nullptr) {
  if (replicas == decision.replicas) return;
  decision.replicas = replicas;
  decision.reason.cause = cause;
  decision.reason.origin = &origin;
  decision.reason.until = until;
  decision.reason.policy = policy;
}

void Record(const Autoscaler& scaler, HpaState& state, Entry recommendation) {
  const Seconds longest = std::max(scaler.up.window.value, scaler.down.window.value);
  std::vector<Entry>& entries = state.recommendations;
  // Of equal recommendations only the newest can decide.
  std::erase_if(entries, [&](const Entry& entry) {
    return entry.time <= recommendation.time - longest || entry.replicas == recommendation.replicas;
  });
  entries.push_back(recommendation);
}

void Stabilize(const Autoscaler& scaler, const HpaState& state, int64_t current, Seconds now,
               Decision& decision) {
  const bool grows = scaler.has_behavior && decision.replicas > current;
  const Setting<Seconds>& window = (grows ? scaler.up : scaler.down).window;
  // With `behavior`, a window only holds the count back. Without, an earlier peak can still raise it.
  const int64_t ceiling = scaler.has_behavior ? current : INT64_MAX;
  Entry held = {now, decision.replicas};
  for (const Entry& entry : state.recommendations) {
    if (entry.time <= now - window.value) continue;
    const int64_t replicas = grows ? std::max(entry.replicas, current) : std::min(entry.replicas, ceiling);
    if (grows ? replicas <= held.replicas : replicas >= held.replicas) held = {entry.time, replicas};
  }
  // If an earlier sync asked for what the tolerance now holds back, the metric gets its way after all.
  if (decision.reason.metric && held.replicas == decision.reason.wanted)
    return Overrule(decision, held.replicas, Cause::kMetric,
                    scaler.metrics[*decision.reason.metric].target.origin);
  Overrule(decision, held.replicas, grows ? Cause::kUpWindow : Cause::kDownWindow, window.origin,
           held.time + window.value);
}

int64_t SumSince(const std::vector<Entry>& changes, Seconds cutoff) {
  int64_t sum = 0;
  for (const Entry& change : changes) sum += change.time > cutoff ? change.replicas : 0;
  return sum;
}

int64_t LimitOf(const RatePolicy& policy, bool grows, int64_t base) {
  if (!policy.is_percent) return grows ? base + policy.amount : base - policy.amount;
  const double share = static_cast<double>(policy.amount) / 100;
  const auto count = static_cast<double>(base);
  return grows ? ToCount(count * (1 + share)) : static_cast<int64_t>(count * (1 - share));
}

void LimitRate(const Autoscaler& scaler, const HpaState& state, int64_t current, Seconds now,
               Decision& decision) {
  const bool grows = decision.replicas > current;
  const ScalingRules& rules = grows ? scaler.up : scaler.down;
  if (!scaler.has_behavior) {
    const int64_t limit = std::max<int64_t>(2 * current, 4);
    Overrule(decision, std::min(decision.replicas, limit), Cause::kUpRate, scaler.up.policies.front().origin,
             now + kSyncPeriod);
    return;
  }
  if (rules.select.value == Select::kDisabled)
    return Overrule(decision, current, Cause::kDisabled, rules.select.origin);
  const RatePolicy* chosen = nullptr;
  int64_t limit = 0;
  for (const RatePolicy& policy : rules.policies) {
    const Seconds cutoff = now - policy.period;
    const int64_t base = current - SumSince(state.added, cutoff) + SumSince(state.removed, cutoff);
    const int64_t each = LimitOf(policy, grows, base);
    if (chosen == nullptr || (grows == (rules.select.value == Select::kMax) ? each > limit : each < limit)) {
      chosen = &policy;
      limit = each;
    }
  }
  Seconds until = now + chosen->period;
  for (const Entry& change : grows ? state.added : state.removed) {
    if (change.time + chosen->period > now) until = std::min(until, change.time + chosen->period);
  }
  Overrule(decision,
           grows ? std::min(decision.replicas, std::max(limit, current))
                 : std::max(decision.replicas, std::min(limit, current)),
           grows ? Cause::kUpRate : Cause::kDownRate, chosen->origin, until, chosen);
}

void KeepWithinBounds(const Autoscaler& scaler, Decision& decision) {
  Overrule(decision, std::min(decision.replicas, scaler.max.value), Cause::kMaximum, scaler.max.origin);
  Overrule(decision, std::max(decision.replicas, scaler.HpaMinimum()), Cause::kMinimum, scaler.min.origin);
}

// A change takes the place of one that its own direction no longer needs, though the other direction may.
void RecordChange(const ScalingRules& rules, std::vector<Entry>& changes, Entry change) {
  const Seconds longest = std::ranges::max_element(rules.policies, {}, &RatePolicy::period)->period;
  const auto outdated = std::find_if(changes.rbegin(), changes.rend(),
                                     [&](const Entry& each) { return each.time <= change.time - longest; });
  (outdated != changes.rend() ? *outdated : changes.emplace_back()) = change;
}

bool IsOff(const Autoscaler& scaler, const Workload& workload) {
  return workload.replicas == 0 && scaler.HpaMinimum() != 0;
}

}  // namespace

Proposal Propose(const Autoscaler& scaler, const Metric& metric, Sample sample, const Workload& workload) {
  if (!sample.value || metric.target.value <= 0) return {.cause = Cause::kMetricFailed};
  return metric.per_pod ? ProposePerPod(scaler, metric, *sample.value, workload)
                        : ProposeExternal(scaler, metric, *sample.value, workload);
}

Sample SampleFromStatus(const Metric& metric, Milli shown, const Workload& workload) {
  if (metric.target_type == TargetType::kValue) return {.value = shown};
  const int64_t pods =
      std::max<int64_t>(metric.per_pod ? workload.ready - workload.unmeasured : workload.pods, 1);
  double total = static_cast<double>(shown) * static_cast<double>(pods);
  if (metric.target_type == TargetType::kUtilization)
    total = std::ceil(total * static_cast<double>(metric.request.value_or(0)) / 100'000);
  const auto highest = static_cast<Milli>(std::clamp(total, 0.0, kLargestMilli));
  // An external average is rounded up, so the total may be up to one less for each pod.
  for (Milli unit = 1'000'000; unit > 1 && !metric.per_pod; unit /= 10) {
    if (highest % unit < pods) return {.value = highest - highest % unit};
  }
  return {.value = highest};
}

bool ReadsMetrics(const Autoscaler& scaler, const Workload& workload) {
  return scaler.HpaMinimum() <= workload.replicas && workload.replicas <= scaler.max.value;
}

Decision SyncHpa(const Autoscaler& scaler, std::span<const Sample> samples, const Workload& workload,
                 HpaState& state, Seconds now) {
  const int64_t current = workload.replicas;
  if (state.recommendations.empty()) state.recommendations.push_back({now, current});
  if (IsOff(scaler, workload)) return {0, {Cause::kAtZero}};
  Decision decision = {current};
  if (ReadsMetrics(scaler, workload)) {
    decision = Recommend(scaler, samples, workload);
    if (decision.reason.cause == Cause::kMetricFailed) return decision;
    Record(scaler, state, {now, decision.replicas});
    const Decision recommended = decision;
    Stabilize(scaler, state, current, now, decision);
    // Bounds come first, so that a rate is blamed only where it is the tighter limit.
    decision.replicas = std::clamp(decision.replicas, scaler.HpaMinimum(), scaler.max.value);
    LimitRate(scaler, state, current, now, decision);
    // A bound is the reason only where it alone gives the same count, so that waiting would change nothing.
    Decision bounded = recommended;
    KeepWithinBounds(scaler, bounded);
    if (bounded.replicas == decision.replicas) decision = bounded;
  } else {
    KeepWithinBounds(scaler, decision);
  }
  if (scaler.has_behavior && decision.replicas > current)
    RecordChange(scaler.up, state.added, {now, decision.replicas - current});
  if (scaler.has_behavior && decision.replicas < current)
    RecordChange(scaler.down, state.removed, {now, current - decision.replicas});
  return decision;
}

}  // namespace scalegate::scaling
