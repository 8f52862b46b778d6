#include "inventory/ceiling.h"

#include <algorithm>
#include <cmath>

#include "base/go_values.h"
#include "base/text.h"
#include "inventory/scalers.h"

namespace scalegate::inventory {
namespace {

using Cause = PodCount::Cause;

int64_t ClampToInt32(int64_t count) { return std::clamp<int64_t>(count, 0, INT32_MAX); }

// With `running` Jobs above the minimum, the custom strategy starts up to
// min(range - deduction - trunc(running * percentage), range) more. Returns the highest total.
int64_t MostCustomJobs(int64_t range, int64_t deduction, double percentage) {
  if (range == 0) return 0;
  // KEDA's product overflows past this, and NaN fails the test too.
  constexpr double kMaxPercentage = INT32_MAX;
  if (!(percentage > 0 && percentage < kMaxPercentage)) return Subject::kUnlimited;
  int64_t most = range;
  // The total peaks at the last poll that starts a full batch, or at the last that starts any Job.
  for (const int64_t batch : {range, int64_t{1}}) {
    const int64_t allowed_discount = range - deduction - batch;
    if (allowed_discount < 0) continue;
    const double estimate = std::ceil(static_cast<double>(allowed_discount + 1) / percentage);
    if (estimate > INT32_MAX) return Subject::kUnlimited;
    const auto discount = [&](int64_t running) {
      return static_cast<int64_t>(static_cast<double>(running) * percentage);
    };
    auto running = static_cast<int64_t>(estimate);
    while (discount(running) > allowed_discount) --running;
    most = std::max(most, running + std::min(range - deduction - discount(running), range));
  }
  return most;
}

PodCount MostJobs(const Subject& scaled_job, const Bounds& bounds) {
  const int64_t max = ClampToInt32(bounds.max);
  const bool has_max = bounds.max_field.present();
  const int64_t min = std::min(ClampToInt32(bounds.min), has_max ? max : INT32_MAX);
  const int64_t range = has_max && bounds.min <= max ? max - min : max;
  const PodCount plain = {min + range, min + range > max ? Cause::kMinimumOnTop : Cause::kMaximum,
                          bounds.max_field};

  const Field strategy = scaled_job.spec()["scalingStrategy"];
  if (strategy["strategy"].string() != "custom") return plain;
  const Field percentage_field = strategy["customScalingRunningJobPercentage"];
  const Field deduction_field = strategy["customScalingQueueLengthDeduction"];
  const std::optional<double> percentage = ParseGoFloat(percentage_field.string());
  if (!percentage) return plain;  // KEDA falls back to the default strategy.
  const int64_t deduction = std::clamp<int64_t>(deduction_field.integer().value_or(0), INT32_MIN, INT32_MAX);
  const int64_t custom = MostCustomJobs(range, deduction, *percentage);
  if (custom == range) return plain;
  const int64_t jobs = custom == Subject::kUnlimited ? custom : min + custom;
  return deduction < 0 && *percentage >= 1 ? PodCount{jobs, Cause::kNegativeDeduction, deduction_field}
                                           : PodCount{jobs, Cause::kRunningPercentage, percentage_field};
}

PodCount MostJobPods(const Subject& scaled_job, const Bounds& bounds) {
  PodCount count = MostJobs(scaled_job, bounds);
  const int64_t per_job = PodsPerReplica(scaled_job);
  if (per_job == 1 || count.pods > INT32_MAX) return count;
  count.pods *= per_job;
  if (count.cause != Cause::kMaximum) return count;
  return {count.pods, Cause::kParallelism, scaled_job.spec()["jobTargetRef"]["parallelism"]};
}

}  // namespace

const PodCount& Ceiling::highest() const {
  const PodCount& unpaused = fallback ? *fallback : active;
  return paused && paused->pods > unpaused.pods ? *paused : unpaused;
}

int64_t Ceiling::pods() const { return ClampToInt32(highest().pods); }

std::optional<Ceiling> FindCeiling(const Subject& subject, KedaRelease keda) {
  const std::optional<Bounds> bounds = subject.bounds();
  if (!bounds || subject.OnlyRoutes()) return std::nullopt;
  if (subject.kind() == Kind::kScaledJob) return Ceiling{MostJobPods(subject, *bounds), std::nullopt};

  Ceiling ceiling = {{bounds->max, Cause::kMaximum, bounds->max_field}, std::nullopt};
  // The HTTP add-on copies the annotation to its ScaledObject.
  if (subject.kind() == Kind::kScaledObject || subject.kind() == Kind::kHttpScaledObject) {
    const Field paused = subject.annotation(kPausedReplicasAnnotation);
    if (const std::optional<int64_t> pods = ParseInteger(paused.string()))
      ceiling.paused = {*pods, Cause::kPausedReplicas, paused};
  }
  if (subject.kind() == Kind::kScaledObject && keda < KedaRelease::k2_17) {
    const Field fallback = subject.spec().Walk("fallback.replicas");
    if (const int64_t pods = ClampToInt32(fallback.integer().value_or(0)); pods > bounds->max)
      ceiling.fallback = {pods, Cause::kFallback, fallback};
  }
  return ceiling;
}

int64_t PodsPerReplica(const Subject& subject) {
  const Value& job = subject.spec().value()["jobTargetRef"];
  const int64_t parallelism = job["parallelism"].integer().value_or(1);
  return std::clamp<int64_t>(std::min(parallelism, job["completions"].integer().value_or(parallelism)), 1,
                             INT32_MAX);
}

std::optional<Scaler> CountedScaler(const Subject& subject) {
  if (std::optional<Scaler> scaler = SummarizeScaler(subject)) return scaler;
  const std::optional<Ceiling> ceiling = FindCeiling(subject);
  const bool lacks_target = !subject.target() && !Info(subject.kind()).scaler.target.empty();
  if (!ceiling || lacks_target) return std::nullopt;
  Scaler scaler;
  scaler.key = subject.key();
  scaler.target = subject.target() ? subject.target()->key : subject.key();
  scaler.ceiling = ceiling->pods();
  scaler.only_in_sum = true;
  return scaler;
}

int64_t MostAddedToSum(const Subject& updated, const std::optional<Subject>& old) {
  const std::optional<Scaler> after = CountedScaler(updated);
  if (!after) return 0;
  const std::optional<Scaler> before = old ? CountedScaler(*old) : std::nullopt;
  if (!before || before->target != after->target) return after->ceiling;
  return std::max<int64_t>(after->ceiling - before->ceiling, 0);
}

}  // namespace scalegate::inventory
