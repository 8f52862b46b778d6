#include "scaling/simulation/burst.h"

#include <algorithm>
#include <cmath>

#include "scaling/measure.h"
#include "scaling/scaled_object.h"

namespace scalegate::scaling {
namespace {

// The value of each trigger during the burst.
using Values = std::vector<std::optional<double>>;

double PeakOf(const Autoscaler& scaler, const Metric& metric) {
  if (metric.cron) return static_cast<double>(metric.cron->replicas);
  const double replicas = metric.target_type == TargetType::kValue
                              ? 2
                              : static_cast<double>(std::max<int64_t>(scaler.max.value, 1));
  return std::max(AmountPerReplica(metric) * replicas, 2 * metric.activation.value);
}

// Tries round numbers on all triggers together and on each alone, for the first that gets the formula to its
// peak, or else as near as it comes.
Values SearchFormula(const Autoscaler& scaler) {
  const size_t count = scaler.TriggerCount();
  const double peak = PeakOf(scaler, scaler.metrics.back());
  Values best(count, 0);
  double highest = -HUGE_VAL;
  for (int exponent = -1; exponent <= 12; ++exponent) {
    for (const double digit : {1, 2, 5}) {
      for (size_t alone = count + 1; alone-- > 0;) {
        Values values(count, 0);
        for (size_t index = 0; index < count; ++index) {
          const Metric& metric = scaler.metrics[index];
          if (!metric.per_pod && (alone == count || alone == index))
            values[index] = metric.cron ? PeakOf(scaler, metric) : digit * std::pow(10, exponent);
        }
        const FormulaProgram::Outcome outcome = scaler.formula->Evaluate(values);
        if (!std::isfinite(outcome.number) || std::min(outcome.number, peak) <= highest) continue;
        highest = std::min(outcome.number, peak);
        best = values;
      }
    }
  }
  return best;
}

Values ChooseValues(const Autoscaler& scaler) {
  if (scaler.formula) return SearchFormula(scaler);
  // Only an external metric wakes the workload, and a schedule makes the dullest burst.
  const auto rank = [&](const Metric& metric) {
    return metric.per_pod && Sleeps(scaler) ? 2 : metric.cron ? 1 : 0;
  };
  const auto lead = std::ranges::min_element(scaler.metrics, {}, rank);
  Values values(scaler.metrics.size(), 0);
  values[lead - scaler.metrics.begin()] = PeakOf(scaler, *lead);
  return values;
}

}  // namespace

double AmountPerReplica(const Metric& metric) {
  const double target = FromMilli(metric.target.value);
  return metric.target_type == TargetType::kUtilization ? target / 100 * FromMilli(metric.request.value_or(0))
                                                        : target;
}

Result<Burst> SimulateBurst(const Autoscaler& scaler, Scenario scenario) {
  const Values values = ChooseValues(scaler);
  const Seconds period = std::min(scaler.polling.value, kDay);
  const auto round_up = [&](Seconds time) { return (time + period - 1) / period * period; };
  Burst burst = {.begin = round_up(60),
                 .metric = static_cast<size_t>(std::ranges::max_element(values) - values.begin())};
  burst.value = *values[burst.metric];
  const auto simulate = [&](Seconds length, std::optional<Seconds> span) {
    burst.end = round_up(burst.begin + length);
    scenario.span = span;
    scenario.loads.clear();
    for (size_t index = 0; index < values.size(); ++index)
      scenario.loads.push_back(
          {scaler.metrics[index].name, {{0, 0}, {burst.begin + 1, values[index]}, {burst.end + 1, 0}}});
    return Simulate(scaler, scenario);
  };
  // A trial shows how long the climb takes. The burst lasts half as long again, in steps of five minutes.
  const Seconds longest = period + 6 * kHour;
  const Result<Simulation> trial = simulate(longest, burst.begin + longest);
  if (!trial) return trial.error();
  if (const Reason& last = trial->last_reason;
      last.cause == Cause::kTolerance && last.wanted > trial->summary.peak)
    burst.stalls_below = last.wanted;
  const Seconds top = std::ranges::max_element(trial->timeline, {}, &Change::replicas)->at;
  const Seconds climb = std::clamp<Seconds>(top - burst.begin, 0, scaler.is_job() ? 600 : longest);
  Result<Simulation> simulation = simulate((climb * 3 / 2 / 300 + 1) * 300, std::nullopt);
  if (!simulation) return simulation.error();
  burst.simulation = *std::move(simulation);
  return burst;
}

}  // namespace scalegate::scaling
