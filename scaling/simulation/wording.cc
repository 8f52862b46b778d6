#include "scaling/simulation/wording.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/wording.h"
#include "scaling/measure.h"
#include "scaling/simulation/sources.h"

namespace scalegate::scaling {
namespace {

// In the order of JobStrategy::Type.
constexpr std::string_view kStrategyEffects[] = {"KEDA stops no Job, and starts no more than there are items",
                                                 "the custom strategy applies its deduction and percentage",
                                                 "the accurate strategy does not count running Jobs",
                                                 "the eager strategy does not count running Jobs"};

std::string Decimal(double number, int digits = 3) {
  std::string text = fmt::format("{:.{}f}", number, digits);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

// The end of its path, enough to find it: "cooldownPeriod", "scaleUp.policies[0]".
std::string ShortName(const Origin& origin) {
  const std::string_view field = origin.field;
  if (field.starts_with("metadata."))
    return std::string(field.substr(field.rfind('/') + 1, field.size() - field.rfind('/') - 2));
  for (const std::string_view anchor : {"scaleUp", "scaleDown", "fallback", "replicas.", "scale.m"}) {
    if (const size_t at = field.find(anchor); at != field.npos) return std::string(field.substr(at));
  }
  const size_t dot = field.rfind('.');
  const std::string_view key = field.substr(dot + 1);
  // Alone, these would not read as the names of fields.
  const bool is_plain_word = key == "value" || key == "target" || key == "window" || key == "strategy";
  return std::string(is_plain_word ? field.substr(field.rfind('.', dot - 1) + 1) : key);
}

// "orders is 500".
std::string DescribeSample(const Metric& metric, const Sample& sample) {
  if (sample.is_fallback) return Label(metric) + " is failing";
  if (metric.cron)
    return Label(metric) + (sample.value == metric.cron->replicas * 1000 ? " is open" : " is closed");
  return fmt::format("{} is {}{}{}", Label(metric), sample.is_capped ? "capped at " : "",
                     FormatAmount(metric, FromMilli(sample.value.value_or(0))),
                     sample.is_capped ? " by its partitions"
                     : metric.per_pod ? " in all"
                                      : "");
}

// "orders is 500 and asks for 10".
std::string DescribeDemand(const Autoscaler& scaler, const Reason& reason) {
  const Metric& metric = scaler.metrics[*reason.metric];
  return fmt::format("{}{} asks for {}{}", DescribeSample(metric, reason.sample),
                     reason.sample.is_fallback ? ", so its fallback" : " and", reason.wanted,
                     scaler.is_job() && scaler.min.value > 0 ? " above the minimum" : "");
}

std::string DescribeActivation(const Autoscaler& scaler, const Reason& reason) {
  if (!reason.metric) return "cpu and memory are always active";
  const Metric& metric = scaler.metrics[*reason.metric];
  const std::string sample = DescribeSample(metric, reason.sample);
  if (metric.cron || reason.sample.is_fallback) return sample;
  return fmt::format("{}, above {}", sample, FormatAmount(metric, metric.activation.value));
}

}  // namespace

std::string FormatSpan(Seconds span) {
  std::string text;
  for (const auto& [unit, letter] :
       {std::pair<Seconds, char>(kDay, 'd'), {kHour, 'h'}, {60, 'm'}, {1, 's'}}) {
    if (span >= unit) text += fmt::format("{}{}", span / unit, letter);
    span %= unit;
  }
  return text.empty() ? "0s" : text;
}

std::string FormatAmount(const Metric& metric, double amount) {
  constexpr double kMebibyte = 1 << 20;
  if (metric.type != "memory" || amount < kMebibyte) return Decimal(amount);
  return amount < 10240 * kMebibyte && std::fmod(amount, 1024 * kMebibyte) != 0
             ? Decimal(amount / kMebibyte, 1) + "Mi"
             : Decimal(amount / kMebibyte / 1024, 2) + "Gi";
}

std::string Label(const Metric& metric) { return Printable(metric.name, 24); }

std::string Cite(const Origin& origin) {
  return origin.field.empty() ? ""
                              : fmt::format(" ({}{})", origin.written ? "" : "default ", ShortName(origin));
}

std::string DescribeRate(const Autoscaler& scaler, const RatePolicy* policy, bool grows) {
  if (policy == nullptr)
    return fmt::format("may go to 4 or double every 15s{}",
                       scaler.up.window.origin.field.empty() ? "" : " (no behavior)");
  return fmt::format("may {} {} every {}{}", grows ? "add" : "remove",
                     policy->is_percent ? fmt::format("{}%", policy->amount) : Count(policy->amount, "pod"),
                     FormatSpan(policy->period), Cite(policy->origin));
}

std::string Describe(const Autoscaler& scaler, const Reason& reason) {
  const std::string field = reason.origin != nullptr ? Cite(*reason.origin) : "";
  const std::string name = reason.metric ? Label(scaler.metrics[*reason.metric]) : "a metric";
  const auto overruled = [&](const std::string& limit) {
    return reason.metric && reason.sample.value ? DescribeDemand(scaler, reason) + ", but " + limit : limit;
  };
  switch (reason.cause) {
    case Cause::kMetric:
      return DescribeDemand(scaler, reason);
    case Cause::kTolerance:
      return overruled("that is within the HPA's tolerance");
    case Cause::kStartingPods:
      return overruled("pods that are starting count as idle");
    case Cause::kMetricFailed:
      return fmt::format("{} cannot be read, so the HPA holds the count", name);
    case Cause::kMinimum:
      return overruled(fmt::format("the {}minimum is {}{}",
                                   scaler.HpaMinimum() > scaler.min.value ? "HPA's " : "",
                                   scaler.HpaMinimum(), scaler.HpaMinimum() > scaler.min.value ? "" : field));
    case Cause::kMaximum:
      return overruled(fmt::format("the maximum is {}{}", scaler.max.value, field));
    case Cause::kUpWindow:
      return overruled(fmt::format("the HPA takes the lowest count of the last {}{}",
                                   FormatSpan(scaler.up.window.value), field));
    case Cause::kDownWindow:
      return overruled(fmt::format("the HPA takes the highest count of the last {}{}",
                                   FormatSpan(scaler.down.window.value), field));
    case Cause::kUpRate:
    case Cause::kDownRate:
      return overruled("the HPA " + DescribeRate(scaler, reason.policy, reason.cause == Cause::kUpRate));
    case Cause::kDisabled:
      return "scaling that way is switched off" + field;
    case Cause::kAtZero:
      return "the HPA leaves a workload without replicas alone";
    case Cause::kActivated:
      return DescribeActivation(scaler, reason) + ", so KEDA wakes the workload";
    case Cause::kActive:
      return DescribeActivation(scaler, reason);
    case Cause::kForcedActive:
      return "an annotation keeps it active" + field;
    case Cause::kInactive:
      return "no trigger is above its activation threshold";
    case Cause::kCoolingDown:
      return fmt::format(
          "no trigger is active, but KEDA waits {}{}",
          FormatSpan(
              (reason.origin == &scaler.cooldown.origin ? scaler.cooldown : scaler.initial_cooldown).value),
          field);
    case Cause::kCooledDown:
      return reason.origin == &scaler.cooldown.origin ? fmt::format("no trigger has been active for {}{}",
                                                                    FormatSpan(scaler.cooldown.value), field)
                                                      : "no trigger has been active yet" + field;
    case Cause::kTriggerFailed:
      return fmt::format("{} cannot be read, so KEDA does nothing", name);
    case Cause::kFallback:
      return fmt::format("{} is failing, so KEDA sets the count itself{}", name, field);
    case Cause::kPaused:
      return "it is paused" + field;
    case Cause::kJobStrategy:
      return overruled(std::string(kStrategyEffects[static_cast<size_t>(scaler.strategy.type.value)]));
    case Cause::kStart:
      return "the start";
    case Cause::kJobsFinished:
      return "Jobs finished";
  }
  return "";
}

std::string Describe(const Autoscaler& scaler, const Change& change) {
  const std::string text = Describe(scaler, change.reason);
  for (const ScalingRules* rules : {&scaler.up, &scaler.down}) {
    if (change.waited_for == &rules->window.origin && change.reason.origin != change.waited_for)
      return fmt::format("{}; the HPA waited {}{}", text, FormatSpan(rules->window.value),
                         Cite(rules->window.origin));
  }
  return text;
}

std::vector<std::string> Assumptions(const Simulation& simulation) {
  const Autoscaler& scaler = *simulation.scaler;
  const Scenario& scenario = simulation.scenario;
  std::vector<std::string> notes;
  if (scenario.pod_startup == 0) notes.emplace_back("Pods are ready at once (--pod-startup).");
  if (scaler.is_job() && !scenario.job_duration)
    notes.push_back(fmt::format("Each Job runs for {}s (--job-duration).", kDefaultJobDuration));
  if (!scenario.per_replica && std::ranges::any_of(scaler.metrics, [](const Metric& metric) {
        return MetricSource::CanBeQueue(metric) && metric.type != "http";
      }))
    notes.emplace_back(kUndrainedLoad);
  if (scenario.per_replica) notes.emplace_back("A queue reads 0 while the replicas keep up.");
  for (size_t index = 0; index < scaler.metrics.size(); ++index) {
    const Metric& metric = scaler.metrics[index];
    const auto add = [&](std::string_view text) {
      notes.push_back(fmt::format("\"{}\" {}", Label(metric), text));
    };
    if (metric.target_type == TargetType::kValue && metric.in_hpa && !scenario.per_replica)
      add("is a Value metric, which a real workload would lower by adding pods. Here it stays, so the count "
          "compounds.");
    if (metric.type == "memory")
      add("is shared out among the pods, though real pods seldom give memory back.");
    if (metric.kafka && !metric.kafka->partitions) add("has enough partitions (--partitions).");
    if (metric.kafka && metric.kafka->partitions && metric.kafka->only_lagging)
      add("has lag on every partition.");
    if (metric.kafka && metric.kafka->skips_stuck)
      add("has no stuck partition, whose lag KEDA would leave out.");
    const bool fails =
        index < simulation.readings.size() &&
        std::ranges::any_of(simulation.readings[index], [](const Step& step) { return !step.value; });
    if (metric.kafka && fails && scaler.fallback)
      add("can still reach its brokers while it fails. Otherwise KEDA cannot fall back.");
  }
  if (scaler.up.tolerance.origin.written || scaler.down.tolerance.origin.written)
    notes.emplace_back("The cluster honours tolerance, which needs Kubernetes 1.35 or a feature gate.");
  return notes;
}

}  // namespace scalegate::scaling
