#include "scaling/simulation/lesson.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/quantity.h"
#include "base/wording.h"
#include "scaling/hpa.h"
#include "scaling/measure.h"
#include "scaling/scaled_job.h"
#include "scaling/scaled_object.h"
#include "scaling/simulation/burst.h"
#include "scaling/simulation/wording.h"

namespace scalegate::scaling {
namespace {

// Whether a table can say what it asks for.
bool IsProportional(const Metric& metric) {
  return metric.in_hpa && !metric.cron && metric.target_type != TargetType::kValue;
}

// What a metric asks for when it has `shares` times the amount of one replica.
int64_t CountFor(const Autoscaler& scaler, size_t index, int64_t shares) {
  const Metric& metric = scaler.metrics[index];
  if (index == scaler.TriggerCount())
    shares = std::min(shares, ToCount(scaler.formula->UpperBound() / AmountPerReplica(metric)));
  const double amount = AmountPerReplica(metric) * static_cast<double>(shares);
  if (scaler.is_job()) {
    std::vector<Reading> readings(scaler.metrics.size(), 0);
    readings[index] = amount;
    Autoscaler plain = scaler;
    plain.strategy = {};
    return PollScaledJob(plain, readings, {RestingReplicas(scaler)}).replicas;
  }
  const int64_t wanted =
      metric.kafka ? Propose(scaler, metric, Measure(scaler, metric, amount), Workload::AllReady(1)).wanted
                   : shares;
  return std::min(std::max(wanted, scaler.HpaMinimum()), scaler.max.value);
}

int64_t TopCount(const Autoscaler& scaler, size_t index) {
  return CountFor(scaler, index, scaler.max.value + 1);
}

// The most shares that ask for no more than `count`.
int64_t MostShares(const Autoscaler& scaler, size_t index, int64_t count) {
  int64_t low = 0;
  for (int64_t high = scaler.max.value + 1; low < high;) {
    const int64_t middle = (low + high + 1) / 2;
    if (CountFor(scaler, index, middle) <= count) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

std::string WithUnit(const Metric& metric, double amount) {
  const std::string number = FormatAmount(metric, amount);
  return metric.type != "cpu" ? number : number + (number == "1" ? " core" : " cores");
}

bool HasSeveralMetrics(const Autoscaler& scaler) {
  return std::ranges::count(scaler.metrics, true, &Metric::in_hpa) > 1;
}

std::string DescribeRule(const Autoscaler& scaler, const Metric& metric) {
  const std::string each = WithUnit(metric, AmountPerReplica(metric));
  const std::string field = Cite(metric.target.origin);
  if (!metric.in_hpa && metric.per_pod) return "left out, since it names a container beside scalingModifiers";
  if (!metric.in_hpa) return scaler.sums_triggers ? "added to the sum" : "read by the formula";
  if (metric.cron)
    return fmt::format("{} while its window is open{}", Count(metric.cron->replicas, "replica"), field);
  if (metric.target_type == TargetType::kValue)
    return fmt::format("every 15s the count is multiplied by the value over {}{}", each, field);
  if (metric.target_type == TargetType::kUtilization) {
    return fmt::format("one replica for every {} in use, {}% of its request{}", each,
                       metric.target.value / 1000, field);
  }
  return fmt::format("one {} for every {}{}{}", scaler.is_job() ? "Job" : "replica", each,
                     metric.type == "cpu"      ? " in use"
                     : metric.window.value > 0 ? " requests a second"
                                               : "",
                     field);
}

Ranges FindRanges(const Autoscaler& scaler, size_t index) {
  constexpr size_t kLeadingCells = 4;
  const Metric& metric = scaler.metrics[index];
  Ranges ranges = {Label(metric), DescribeRule(scaler, metric)};
  if (!IsProportional(metric)) return ranges;
  const double each = AmountPerReplica(metric);
  const auto add = [&](std::string_view word, double amount, int64_t count) {
    ranges.cells.push_back({fmt::format("{}{}", word, FormatAmount(metric, amount)), std::to_string(count)});
  };
  double covered = 0;
  if (!metric.per_pod && (Sleeps(scaler) || scaler.is_job() || scaler.HpaMinimum() == 0)) {
    covered = std::max(metric.activation.value, 0.0);
    add(covered > 0 ? "to " : "", covered, RestingReplicas(scaler));
  }
  const int64_t top = TopCount(scaler, index);
  int64_t shares = std::min(ToCount(std::floor(covered / each)), scaler.max.value) + 1;
  for (int64_t count = 0; (count = CountFor(scaler, index, shares)) < top; ++shares) {
    const bool is_full = ranges.cells.size() == kLeadingCells;
    shares = MostShares(scaler, index, is_full ? top - 1 : count);
    covered = each * static_cast<double>(shares);
    if (is_full && CountFor(scaler, index, shares) > count) {
      ranges.cells.push_back({"...", "..."});
    } else {
      add("to ", covered, count);
    }
  }
  add(ranges.cells.empty() ? "from " : "over ", covered, top);
  return ranges;
}

std::string DescribeWaking(const Autoscaler& scaler) {
  if (!scaler.is_job() && scaler.HpaMinimum() == 0)
    return "When a metric is above 0. The cluster needs the HPAScaleToZero feature.";
  if (!Sleeps(scaler) && !scaler.is_job()) {
    const Origin& origin = scaler.forced_active.value ? scaler.forced_active.origin : scaler.min.origin;
    return fmt::format("It never sleeps, and keeps at least {}{}.", Count(RestingReplicas(scaler), "replica"),
                       scaler.min.value == 0 && !scaler.forced_active.value
                           ? ", since cpu and memory are always active"
                           : Cite(origin));
  }
  if (scaler.paused_out.value)
    return fmt::format("Not while scaling out is paused{}.", Cite(scaler.paused_out.origin));
  std::vector<std::string> conditions;
  for (const Metric& metric : scaler.metrics) {
    if (!metric.in_hpa || metric.per_pod) continue;
    conditions.push_back(
        metric.cron
            ? Label(metric) + " opens"
            : fmt::format("{} is above {}{}", scaler.sums_triggers ? "any trigger" : Label(metric),
                          FormatAmount(metric, metric.activation.value), Cite(metric.activation.origin)));
  }
  return fmt::format("When {}.{}", JoinList(conditions, "or"),
                     std::ranges::any_of(scaler.metrics, &Metric::per_pod)
                         ? " cpu and memory neither wake it nor keep it awake."
                         : "");
}

// Empty if the metric can hold no count between its ends.
std::string DescribeBand(const Autoscaler& scaler, size_t index) {
  const Metric& metric = scaler.metrics[index];
  const double down = scaler.down.tolerance.value;
  const double up = scaler.up.tolerance.value;
  const std::string tolerance =
      fmt::format("the HPA ignores {} the target.",
                  down == up ? fmt::format("{:g}% around", up * 100)
                             : fmt::format("{:g}% below and {:g}% above", down * 100, up * 100));
  const double each = AmountPerReplica(metric);
  const auto band = [&](double low, double high) {
    return fmt::format("{}from {} to {}", HasSeveralMetrics(scaler) ? "with " + Label(metric) + " " : "",
                       FormatAmount(metric, low), WithUnit(metric, high));
  };
  if (metric.cron || (metric.kafka && metric.kafka->even)) return "";
  if (!IsProportional(metric))
    return fmt::format("Nothing moves {}: {}", band(each * (1 - down), each * (1 + up)), tolerance);
  // Up to here KEDA stops the workload, whatever the HPA wants.
  const double asleep = Sleeps(scaler) && !metric.per_pod ? std::max(metric.activation.value, 0.0) : 0;
  const int64_t count = std::min(std::max({int64_t{10}, scaler.HpaMinimum() + 1, ToCount(asleep / each)}),
                                 TopCount(scaler, index) - 1);
  const auto shares = static_cast<double>(count);
  if (count < scaler.HpaMinimum() || each * shares < asleep) return "";
  const double low = count > scaler.HpaMinimum() ? std::min(shares - 1, shares * (1 - down)) : 0;
  return fmt::format("It stays at {} {}: {}", count,
                     band(std::max(each * low, asleep), each * shares * (1 + up)), tolerance);
}

std::string DescribeCeiling(const Autoscaler& scaler, size_t index) {
  const Metric& metric = scaler.metrics[index];
  const std::string maximum = fmt::format("{}{}", scaler.max.value, Cite(scaler.max.origin));
  if (scaler.is_job()) {
    const Setting<int64_t>& ceiling = scaler.ceiling;
    if (ceiling.value == scaler.max.value) return maximum + ".";
    if (ceiling.value > INT32_MAX)
      return fmt::format("None: Jobs that run for long pile up{}.", Cite(ceiling.origin));
    return fmt::format("{} at once, not {}{}.", Count(ceiling.value, "pod"), scaler.max.value,
                       Cite(ceiling.origin));
  }
  if (std::ranges::all_of(scaler.metrics, [](const Metric& each) { return each.cron.has_value(); })) {
    const auto largest =
        std::ranges::max_element(scaler.metrics, {}, [](const Metric& each) { return each.cron->replicas; });
    if (largest->cron->replicas < scaler.max.value)
      return fmt::format("{}{}, below {}.", std::max(largest->cron->replicas, scaler.HpaMinimum()),
                         Cite(largest->target.origin), maximum);
  }
  if (scaler.formula && IsProportional(metric) && TopCount(scaler, index) < scaler.max.value)
    return fmt::format("{}, the most that the formula can reach, below {}.", TopCount(scaler, index),
                       maximum);
  if (!metric.kafka || !IsProportional(metric)) return maximum + ".";
  if (!metric.kafka->partitions) return maximum + ", or the number of partitions if that is lower.";
  const int64_t top = TopCount(scaler, index);
  if (top == scaler.max.value || top != metric.kafka->partitions) return maximum + ".";
  const bool overshoots = !metric.kafka->even && metric.target.value > 1000;
  return fmt::format(
      "{} for {}, one for each partition, below {}.{}", top, Label(metric), maximum,
      overshoots ? fmt::format(" A lag just over {} can ask for one more.",
                               FormatAmount(metric, AmountPerReplica(metric) * static_cast<double>(top)))
                 : "");
}

// As Kubernetes prints a quantity.
std::string Canonical(Milli value) {
  size_t unit = 0;
  for (; value != 0 && value % 1000 == 0 && unit < 6; value /= 1000) ++unit;
  constexpr std::string_view kUnits[] = {"m", "", "k", "M", "G", "T", "P"};
  return fmt::format("{}{}", value, kUnits[unit]);
}

std::string DescribeKubectl(const Autoscaler& scaler, const Metric& metric) {
  // A count that does not divide the total shows the unit that puzzles people.
  int64_t count = std::max<int64_t>(std::min(std::max<int64_t>(scaler.HpaMinimum(), 3), scaler.max.value), 1);
  if (count % 3 != 0 && count + 2 <= scaler.max.value) count += 3 - count % 3;
  const double shares = metric.target_type == TargetType::kValue ? 1.05 : static_cast<double>(count) - 0.5;
  double total = metric.cron ? static_cast<double>(count = std::max<int64_t>(metric.cron->replicas, 1))
                             : AmountPerReplica(metric) * shares;
  if (metric.target.value % 1000 == 0 && !metric.per_pod && metric.target_type != TargetType::kValue)
    total = std::ceil(total);
  const Milli shown =
      Propose(scaler, metric, {ToMilli(total, kNewestRelease)}, Workload::AllReady(count)).shown;
  const std::string amount =
      (HasSeveralMetrics(scaler) ? Label(metric) + " at " : "") + WithUnit(metric, total);
  if (metric.target_type == TargetType::kUtilization)
    return fmt::format("{}%/{}% in kubectl get hpa, for {} on {}.", shown / 1000, metric.target.value / 1000,
                       amount, Count(count, "replica"));
  const std::string target = metric.type == "memory" && metric.target.value % 1000 == 0
                                 ? Quantity::FromInteger(metric.target.value / 1000).ToString()
                                 : Canonical(metric.target.value);
  const bool is_average = metric.target_type == TargetType::kAverageValue;
  return fmt::format("{}/{}{} in kubectl get hpa, for {}{}.{}", Canonical(shown), target,
                     is_average && !metric.per_pod ? " (avg)" : "", amount,
                     is_average ? " on " + Count(count, "replica") : "",
                     shown % 1000 != 0 ? " m is 0.001." : "");
}

std::string DescribeStrategy(const Autoscaler& scaler) {
  constexpr std::string_view kSubtracts[] = {
      "the unfinished Jobs, so it starts too few if the queue hides the messages that they hold",
      "the deduction and a share of the unfinished Jobs",
      "only the pending Jobs, so it starts too many if the queue still counts messages in progress",
      "nothing until the maximum is near, so one waiting message can fill it"};
  return fmt::format("Each poll starts the Jobs that the value asks for, less {}{}.",
                     kSubtracts[static_cast<size_t>(scaler.strategy.type.value)],
                     Cite(scaler.strategy.type.origin));
}

std::string DescribeCombining(const Autoscaler& scaler) {
  if (!scaler.is_job())
    return "The metric that asks for most wins. While one fails, the HPA removes nothing.";
  constexpr std::string_view kFollows[] = {"the one with the highest value", "the one with the lowest value",
                                           "their average", "their sum"};
  return fmt::format("Of the active triggers, KEDA follows {} (multipleScalersCalculation).",
                     kFollows[static_cast<size_t>(scaler.strategy.combine)]);
}

std::vector<Fact> FindFacts(const Autoscaler& scaler, size_t lead) {
  if (scaler.paused.value) {
    return {
        {"Paused", fmt::format("{} until the annotation is removed{}.",
                               scaler.paused_replicas ? fmt::format("It stays at {}", *scaler.paused_replicas)
                                                      : "Nothing scales",
                               Cite(scaler.paused.origin))}};
  }
  std::vector<Fact> facts = {{"Wakes", DescribeWaking(scaler)}};
  if (scaler.is_job()) facts.push_back({"Starts", DescribeStrategy(scaler)});
  if (HasSeveralMetrics(scaler)) facts.push_back({"Combines", DescribeCombining(scaler)});
  if (std::string band = scaler.is_job() ? "" : DescribeBand(scaler, lead); !band.empty())
    facts.push_back({"Holds", std::move(band)});
  facts.push_back({"Ceiling", DescribeCeiling(scaler, lead)});
  if (!scaler.is_job()) facts.push_back({"Shows", DescribeKubectl(scaler, scaler.metrics[lead])});
  return facts;
}

// What the changes between two times had to wait for.
std::vector<std::string> FindDelays(const Burst& burst, Seconds from, Seconds to, bool grows) {
  const Autoscaler& scaler = *burst.simulation.scaler;
  const Metric& metric = scaler.metrics[burst.metric];
  const ScalingRules& rules = grows ? scaler.up : scaler.down;
  std::vector<std::string> delays;
  const auto add = [&](std::string text) {
    if (std::ranges::count(delays, text) == 0) delays.push_back(std::move(text));
  };
  const std::string polls =
      fmt::format("KEDA polls every {}{}", FormatSpan(scaler.polling.value), Cite(scaler.polling.origin));
  if (scaler.is_job()) return {grows ? polls : "KEDA stops no Job: each runs to its end"};
  if (metric.window.value > 0 && from < to)
    add(fmt::format("The rate is an average over {}{}", FormatSpan(metric.window.value),
                    Cite(metric.window.origin)));
  if (metric.cached && grows) add(polls);
  bool has_window = false;
  bool cools_down = false;
  for (const Change& change : burst.simulation.timeline) {
    if (change.at <= from || change.at > to) continue;
    const Cause cause = change.reason.cause;
    if (cause == Cause::kActivated) add(metric.pushes ? "The first request wakes it at once" : polls);
    if (change.waited_for == &rules.window.origin || change.reason.origin == &rules.window.origin) {
      has_window = true;
      add(fmt::format("The HPA waits {}{}", FormatSpan(rules.window.value), Cite(rules.window.origin)));
    }
    if (cause == (grows ? Cause::kUpRate : Cause::kDownRate))
      add("The HPA " + DescribeRate(scaler, change.reason.policy, grows));
    if (cause != Cause::kCooledDown) continue;
    add(fmt::format("KEDA drops any count to {} after {} without activity{}", change.replicas,
                    FormatSpan(scaler.cooldown.value), Cite(scaler.cooldown.origin)));
    cools_down = true;
  }
  if (cools_down && !has_window && !metric.cron && rules.window.value > 0 &&
      rules.select.value != ScalingRules::Select::kDisabled)
    add(fmt::format("A load that only shrinks waits {} for the HPA{}", FormatSpan(rules.window.value),
                    Cite(rules.window.origin)));
  if (rules.select.value == ScalingRules::Select::kDisabled)
    add(fmt::format("The HPA may not scale {}{}", grows ? "up" : "down", Cite(rules.select.origin)));
  if (delays.empty() && from < to) return {"The HPA syncs every 15s"};
  return delays;
}

Fact DescribeLeg(const Burst& burst, bool grows) {
  const std::vector<Change>& timeline = burst.simulation.timeline;
  const Seconds from = grows ? burst.begin : burst.end;
  const auto after = [&](Seconds time) { return std::ranges::upper_bound(timeline, time, {}, &Change::at); };
  const auto first = std::prev(after(from));
  // A ScaledJob dips below its minimum between polls.
  const int64_t floor = burst.simulation.scaler->is_job() ? RestingReplicas(*burst.simulation.scaler) : 0;
  const auto count = [&](const Change& change) { return std::max(change.replicas, floor); };
  const auto extreme = grows ? std::ranges::max_element(first, after(burst.end), {}, count)
                             : std::ranges::min_element(first, timeline.end(), {}, count);
  const bool moves = extreme != first;
  std::string text = moves ? fmt::format("To {} within {}.", count(*extreme), FormatSpan(extreme->at - from))
                           : fmt::format("It stays at {}.", count(*extreme));
  for (const std::string& delay : FindDelays(burst, from, extreme->at, grows)) text += " " + delay + ".";
  if (grows && burst.stalls_below)
    text += fmt::format(" The tolerance keeps it below {}.", *burst.stalls_below);
  if (const Seconds startup = burst.simulation.scenario.pod_startup; grows && moves && startup > 0)
    text += fmt::format(" Each pod then takes {} to be ready.", FormatSpan(startup));
  return {grows ? "Up" : "Down", text};
}

}  // namespace

std::vector<std::string> AssumeRequests(Autoscaler& scaler) {
  std::vector<std::string> assumptions;
  for (Metric& metric : scaler.metrics) {
    if (metric.target_type != TargetType::kUtilization || metric.request) continue;
    metric.request = metric.type == "memory" ? Milli{1000} << 30 : 1000;
    assumptions.push_back(fmt::format("Each pod requests {} (add {} to the inputs).",
                                      metric.type == "memory" ? "1Gi" : "1 core", scaler.target.ToString()));
  }
  return assumptions;
}

void FollowSchedules(const Autoscaler& scaler, Scenario& scenario) {
  std::erase_if(scenario.loads, [&](const ForTrigger<Series>& load) {
    return scaler.metrics[*FindTrigger(scaler, load.trigger)].cron.has_value();
  });
}

Result<Lesson> Teach(const Autoscaler& written, const Scenario& scenario) {
  Result<Autoscaler> scaler = Complete(written, scenario);
  if (!scaler) return scaler.error();
  Lesson lesson;
  Result<Burst> burst = SimulateBurst(*scaler, scenario);
  if (!burst) return burst.error();
  for (size_t index = 0; index < scaler->metrics.size() && !scaler->paused.value; ++index)
    lesson.ranges.push_back(FindRanges(*scaler, index));
  lesson.facts = FindFacts(*scaler, scaler->formula ? scaler->TriggerCount() : burst->metric);
  if (!scaler->paused.value) lesson.delays = {DescribeLeg(*burst, true), DescribeLeg(*burst, false)};

  const Metric& lead = scaler->metrics[burst->metric];
  lesson.caption = fmt::format("A burst of {} for {}", FormatAmount(lead, burst->value),
                               FormatSpan(burst->end - burst->begin));
  lesson.scenario = burst->simulation.scenario;
  lesson.scenario.span = scenario.span;
  if (lead.cron && !scaler->formula) {
    lesson.caption = "The schedule";
    FollowSchedules(*scaler, lesson.scenario);
    lesson.scenario.span = scenario.span.value_or(7 * kDay);
  }
  return lesson;
}

}  // namespace scalegate::scaling
