#include "lint/simulation/session.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "lint/simulation/model.h"
#include "scaling/simulation/wording.h"

namespace scalegate::lint {
namespace {

using scaling::Autoscaler;
using scaling::Scenario;

Subject SubjectOf(const CheckedObject& checked) {
  const ObjectKey& key = checked.manifest->key;
  return {FindKind(key.group, key.kind).value(), key.ns, checked.stored()};
}

bool Scales(const CheckedObject& checked) {
  const Subject subject = SubjectOf(checked);
  return !Info(subject.kind()).scaler.max.empty() && !subject.OnlyRoutes();
}

std::string KindAndName(const CheckedObject& checked) {
  return Lower(checked.manifest->key.kind) + "/" + checked.manifest->key.name;
}

// The shortest of several ways to tell two scalers apart.
std::string LabelOf(const CheckedObject& scaler, const CheckedObject& other, bool is_first) {
  constexpr size_t kMaxLength = 30;
  const Manifest& own = *scaler.manifest;
  const Manifest& others = *other.manifest;
  if (own.key.name != others.key.name) return Printable(own.key.name, kMaxLength);
  if (own.key.kind != others.key.kind) return own.key.kind;
  if (own.key.ns != others.key.ns) return Printable(own.key.ns, kMaxLength);
  if (own.source->name() == others.source->name()) return fmt::format("line {}", own.object.position().line);
  // A shell's <(git show ...) has no name of its own.
  if (own.source->name().starts_with("/dev/")) return is_first ? "first input" : "second input";
  const std::vector<std::string_view> path = Split(own.source->name(), '/');
  const std::vector<std::string_view> other_path = Split(others.source->name(), '/');
  const auto differing =
      std::mismatch(path.rbegin(), path.rend(), other_path.rbegin(), other_path.rend()).first;
  return Printable(differing != path.rend() ? *differing : path.front(), kMaxLength);
}

// A version's workload is the one in its own file, if that has it.
Result<Autoscaler> ModelOf(const CheckedObject& scaler, const Inputs& inputs, const CheckOptions& options) {
  std::vector<KeyedObject> others;
  for (const bool same_file : {true, false}) {
    for (const Manifest& manifest : inputs.manifests) {
      if ((manifest.source == scaler.manifest->source) == same_file)
        others.push_back({manifest.key, &manifest.object});
    }
  }
  return ReadModel({scaler.manifest->key, &scaler.stored()}, others, options.catalog, options.keda.release);
}

// Leaves out what only the other version has a trigger for.
template <typename T>
void KeepOwn(std::vector<scaling::ForTrigger<T>>& list, const Autoscaler& own, const Autoscaler& other) {
  std::erase_if(list, [&](const auto& each) {
    return !FindTrigger(own, each.trigger) && FindTrigger(other, each.trigger);
  });
}

// Gives each prometheus trigger that has no load its history.
std::optional<Error> AddHistory(const CheckedObject& checked, const Autoscaler& scaler,
                                const PrometheusAccess& access, Scenario& scenario,
                                std::vector<std::string>& warnings) {
  for (const Field& trigger : SubjectOf(checked).triggers().items()) {
    if (trigger["type"].string() != "prometheus") continue;
    const std::string path = trigger.path().ToString();
    const auto metric = std::ranges::find(scaler.metrics, path,
                                          [](const scaling::Metric& each) { return each.origin.field; });
    const auto is_its_load = [&](const auto& load) {
      const Result<size_t> index = FindTrigger(scaler, load.trigger);
      return index && &scaler.metrics[*index] == &*metric;
    };
    if (std::ranges::any_of(scenario.loads, is_its_load)) continue;
    Result<History> history =
        FetchHistory(access, trigger["metadata"].value(), *scenario.start, *scenario.span);
    if (!history) return Error{fmt::format("trigger {}: {}", Quote(metric->name), history.error().message)};
    scenario.loads.push_back({metric->name, std::move(history->load)});
    for (const std::string& warning : history->warnings)
      warnings.push_back(fmt::format("The query of {} {}", Quote(metric->name), warning));
  }
  return std::nullopt;
}

// Only a cron trigger can be without a load.
bool FollowsSchedule(const Autoscaler& scaler, const Scenario& scenario) {
  return scenario.loads.size() < scaler.TriggerCount();
}

// Gives a version the other's burst where that is higher or longer, so that both reach their peaks under one
// load.
void WidenBurst(const Autoscaler& scaler, Scenario& own, const Scenario& other) {
  for (auto& [trigger, steps] : own.loads) {
    const bool is_cron = scaler.metrics[*FindTrigger(scaler, trigger)].cron.has_value();
    for (const auto& [other_trigger, other_steps] : other.loads) {
      for (size_t index = 0; index < steps.size(); ++index) {
        steps[index].at = std::max(steps[index].at, other_steps[index].at);
        if (trigger == other_trigger && !is_cron)
          steps[index].value = std::max(steps[index].value, other_steps[index].value);
      }
    }
  }
}

// Gives each scenario a burst. A scaler that is not compared gets its lesson too.
std::optional<Error> AddBursts(std::span<Autoscaler> models, std::span<Scenario> scenarios,
                               report::SimulationReport& report) {
  bool has_schedule = false;
  for (size_t index = 0; index < models.size(); ++index) {
    std::ranges::move(AssumeRequests(models[index]), std::back_inserter(report.assumptions));
    Result<scaling::Lesson> lesson = Teach(models[index], scenarios[index]);
    if (!lesson) return lesson.error();
    scenarios[index] = lesson->scenario;
    has_schedule |= FollowsSchedule(models[index], scenarios[index]);
    if (models.size() == 1) report.lesson = *std::move(lesson);
  }
  for (size_t index = 0; index < models.size(); ++index) {
    if (has_schedule) FollowSchedules(models[index], scenarios[index]);
    WidenBurst(models[index], scenarios[index], scenarios[models.size() - 1 - index]);
  }
  return std::nullopt;
}

void RemoveRepeats(std::vector<std::string>& texts) {
  std::vector<std::string> kept;
  for (std::string& text : texts) {
    if (std::ranges::count(kept, text) == 0) kept.push_back(std::move(text));
  }
  texts = std::move(kept);
}

std::vector<std::string> IdleOptions(std::span<const Autoscaler> models, const Scenario& scenario) {
  const auto has_cap = [](const Autoscaler& model) {
    return std::ranges::any_of(model.metrics, [](const auto& metric) { return metric.kafka.has_value(); });
  };
  std::vector<std::string> warnings;
  if (scenario.partitions && std::ranges::none_of(models, has_cap))
    warnings.emplace_back("--partitions has no effect, since no trigger is capped by Kafka's partitions.");
  if (scenario.job_duration && std::ranges::none_of(models, &Autoscaler::is_job))
    warnings.emplace_back("--job-duration has no effect, since only a ScaledJob runs Jobs.");
  return warnings;
}

// Settles the times, and refuses options that contradict each other.
std::optional<Error> Prepare(std::span<const Autoscaler> models, SimulationRequest& request) {
  Scenario& scenario = request.scenario;
  if (request.prometheus.url.empty()) {
    if (scenario.per_replica && scenario.loads.empty())
      return Error{"--per-replica needs arrivals a second, as in --load TRIGGER=0s:0,1m:50"};
    scenario.start = scenario.start.value_or(request.now / 60 * 60);
    return std::nullopt;
  }
  if (scenario.per_replica)
    return Error{"--per-replica needs arrivals, and --prometheus gives the metric itself"};
  const auto has_query = [](const Autoscaler& model) {
    return std::ranges::count(model.metrics, "prometheus", &scaling::Metric::type) > 0;
  };
  if (std::ranges::none_of(models, has_query))
    return Error{models.front().key.ToString() + " has no prometheus trigger to replay"};
  if (!scenario.start)
    scenario.start = request.now / 60 * 60 - std::max(request.since, scenario.span.value_or(0));
  if (*scenario.start >= request.now)
    return Error{"--start is in the future, of which Prometheus has no history"};
  scenario.span = std::min(scenario.span.value_or(request.since), request.now - *scenario.start);
  return std::nullopt;
}

}  // namespace

Result<std::vector<CheckedObject>> ChooseScalers(std::span<const CheckedObject> objects,
                                                 std::span<const std::string> names) {
  std::vector<CheckedObject> all;
  std::ranges::copy_if(objects, std::back_inserter(all), Scales);
  if (all.empty())
    return Error{"no input is a ScaledObject, a ScaledJob, an HPA, an HTTPScaledObject or a Function"};
  std::vector<std::string> choices;
  for (const CheckedObject& each : all) {
    const auto is_namesake = [&](const CheckedObject& other) {
      return other.manifest->key.name == each.manifest->key.name &&
             other.manifest->key.kind != each.manifest->key.kind;
    };
    choices.push_back(std::ranges::any_of(all, is_namesake) ? KindAndName(each) : each.manifest->key.name);
  }
  RemoveRepeats(choices);
  const std::vector<std::string_view> views(choices.begin(), choices.end());
  if (names.empty() && choices.size() > 1)
    return Error{"the inputs have several scalers; choose with --name: " + QuoteList(views)};

  std::vector<CheckedObject> chosen = names.empty() ? all : std::vector<CheckedObject>();
  for (const std::string& name : names) {
    const auto matches = [&](const CheckedObject& each) {
      const ObjectKey& key = each.manifest->key;
      return key.name == name || KindAndName(each) == Lower(name) || key.ns + "/" + key.name == name;
    };
    if (std::ranges::none_of(all, matches))
      return Error{fmt::format("no scaler is named {}; {}", Quote(name), SuggestChoice(name, views))};
    std::ranges::copy_if(all, std::back_inserter(chosen), matches);
  }
  if (chosen.size() > 2) {
    return Error{fmt::format(
        "{} scalers match, and only two can be compared; name fewer files, or use --name NAMESPACE/NAME",
        chosen.size())};
  }
  for (CheckedObject& each : chosen) {
    if (chosen.size() == 2)
      std::erase_if(each.findings,
                    [](const Finding& finding) { return finding.rule->id == "one-scaler-per-workload"; });
  }
  return chosen;
}

Result<report::SimulationReport> RunSimulation(std::span<const CheckedObject> scalers, const Inputs& inputs,
                                               const CheckOptions& options, SimulationRequest request) {
  std::vector<Autoscaler> models;
  for (const CheckedObject& scaler : scalers) {
    Result<Autoscaler> model = ModelOf(scaler, inputs, options);
    if (!model) return model.error();
    models.push_back(*std::move(model));
  }
  const bool replays = !request.prometheus.url.empty();
  const bool asks_for_schedule =
      (request.scenario.span || request.scenario.start) &&
      std::ranges::all_of(models, [](const Autoscaler& model) {
        return std::ranges::all_of(model.metrics, [](const auto& metric) { return metric.cron.has_value(); });
      });
  if (std::optional<Error> error = Prepare(models, request)) return *std::move(error);

  std::vector<Scenario> scenarios(models.size(), request.scenario);
  for (size_t index = 0; index < models.size(); ++index) {
    KeepOwn(scenarios[index].loads, models[index], models[models.size() - 1 - index]);
    KeepOwn(scenarios[index].targets, models[index], models[models.size() - 1 - index]);
  }
  report::SimulationReport report;
  report.warnings = IdleOptions(models, request.scenario);
  if (request.scenario.loads.empty() && !replays && !asks_for_schedule) {
    if (std::optional<Error> error = AddBursts(models, scenarios, report)) return *std::move(error);
  }
  for (size_t index = 0; index < models.size(); ++index) {
    const size_t other = models.size() - 1 - index;
    if (auto error = replays ? AddHistory(scalers[index], models[index], request.prometheus, scenarios[index],
                                          report.warnings)
                             : std::nullopt)
      return *std::move(error);
    Result<scaling::Simulation> simulation = Simulate(models[index], scenarios[index]);
    if (!simulation) return simulation.error();
    report.has_clock |= replays || FollowsSchedule(models[index], scenarios[index]);
    std::ranges::move(Assumptions(*simulation), std::back_inserter(report.assumptions));
    report.versions.push_back(
        {other == index ? "" : LabelOf(scalers[index], scalers[other], index == 0), *std::move(simulation)});
  }
  // The version that settles first runs on until the other does.
  const auto [shorter, longer] =
      std::ranges::minmax_element(report.versions, {}, [](const auto& each) { return each.simulation.span; });
  if (shorter->simulation.span != longer->simulation.span) {
    Scenario scenario = shorter->simulation.scenario;
    scenario.span = longer->simulation.span;
    Result<scaling::Simulation> simulation = Simulate(*shorter->simulation.scaler, scenario);
    if (!simulation) return simulation.error();
    shorter->simulation = *std::move(simulation);
  }
  if (replays) {
    std::erase(report.assumptions, scaling::kUndrainedLoad);
    report.assumptions.emplace_back("The history would have been the same with these replicas.");
  }
  RemoveRepeats(report.assumptions);
  RemoveRepeats(report.warnings);
  return report;
}

}  // namespace scalegate::lint
