#include "lint/simulation/model.h"

#include <algorithm>
#include <array>
#include <random>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/text.h"
#include "base/timestamp.h"
#include "document/json/json.h"
#include "document/yaml/yaml.h"
#include "lint/fixtures/fixture_files.h"
#include "scaling/hpa.h"
#include "scaling/simulation/lesson.h"
#include "scaling/simulation/wording.h"
#include "tests/support/files.h"

namespace scalegate::scaling {
namespace {

Autoscaler ModelOf(const Value& object, const Value& workload = {}, KedaRelease release = kDefaultRelease) {
  const auto keyed = [](const Value& each) {
    ObjectKey key = KeyOf(each);
    key.ns = "default";
    return lint::KeyedObject{key, &each};
  };
  return *lint::ReadModel(keyed(object), std::array{keyed(workload)}, triggers::ScalerCatalog::BuiltIn(),
                          release);
}

Simulation Replay(const Value& row) {
  Scenario scenario = {.replicas = row["trace"].At(0).At(1).integer(),
                       .span = row["seconds"].integer(),
                       .start = ParseInstant(row["start"].string())->seconds.time_since_epoch().count(),
                       .job_duration = row["jobSeconds"].integer()};
  for (const Member& load : row["load"].members()) {
    Series& steps = scenario.loads.emplace_back(ForTrigger<Series>{load.key, {}}).value;
    for (const Value& step : load.value.items())
      steps.push_back({*step.At(0).integer(), step.At(1).number()});
  }
  return *Simulate(ModelOf(row["object"], row["workload"], *ParseRelease(row["keda"].string())), scenario);
}

// Each row is a generated scaler and load, with the counts that KEDA 2.20.2 and Kubernetes 1.34.3 gave it.
TEST(Model, AgreesWithTheRecordedControllers) {
  const std::string text = ReadWholeFile("tests/scaling/traces.jsonl");
  const std::vector<std::string_view> lines = Split(Trim(text), '\n');
  ASSERT_EQ(lines.size(), 120);
  for (const std::string_view line : lines) {
    const Value row = *ParseJson(std::string(line));
    SCOPED_TRACE(row["id"].string());
    const Simulation simulation = Replay(row);
    const std::span<const Value> trace = row["trace"].items();
    // The recording may have ended just before the last sync.
    const Seconds end = simulation.span - kSyncPeriod;
    std::vector<Change> changes = simulation.timeline;
    std::erase_if(changes, [&](const Change& change) {
      return change.at > end || change.reason.cause == Cause::kJobsFinished;
    });
    // A poll's Jobs were recorded one by one.
    std::vector<std::pair<double, int64_t>> recorded;
    for (const Value& entry : trace) {
      const double at = *entry.At(0).number();
      if (simulation.scaler->is_job() && recorded.size() > 1 && at - recorded.back().first < 5)
        recorded.pop_back();
      if (at < static_cast<double>(end + kSyncPeriod)) recorded.emplace_back(at, *entry.At(1).integer());
    }
    ASSERT_EQ(changes.size(), recorded.size());
    for (size_t index = 0; index < changes.size(); ++index) {
      EXPECT_EQ(simulation.scaler->is_job() ? changes[index].created : changes[index].replicas,
                recorded[index].second);
      EXPECT_NEAR(static_cast<double>(changes[index].at), recorded[index].first, kSyncPeriod + 1);
    }
  }
}

TEST(Model, PassesItsCases) {
  const auto files = fixtures::LoadFixtureFiles("tests/scaling/cases");
  ASSERT_TRUE(files) << files.error().message;
  ASSERT_FALSE(files->empty());
  for (const fixtures::Fixture& fixture : files->front().fixtures)
    EXPECT_EQ(RunFixture(fixture), std::vector<std::string>()) << fixture.name;
}

TEST(Model, FindsTheTargetOfEachScalerThatHasOne) {
  const std::tuple<const char*, const char*, Milli, double> kCases[] = {
      {"aws-sqs-queue", "{}", 5000, 0},
      {"artemis-queue", "{}", 10'000, 10},
      {"rabbitmq", "{mode: QueueLength, value: '2.5', activationValue: '4'}", 2500, 4},
      {"rabbitmq", "{queueLength: '20'}", 20'000, 0},
      {"redis-streams", "{consumerGroup: g, lagCount: '7', activationLagCount: '3'}", 7000, 3},
      {"datadog", "{queryValue: '8', activationQueryValue: '2'}", 8000, 2},
      {"solace-event-queue", "{messageCountTarget: '6', activationMessageCountTarget: '1'}", 6000, 1},
      {"selenium-grid", "{}", 1000, 0},
      {"github-runner", "{targetWorkflowQueueLengthFromEnv: LENGTH}", 0, 0},
      {"external", "{threshold: '9'}", 0, 0},
  };
  for (const auto& [type, metadata, target, activation] : kCases) {
    const Autoscaler scaler =
        ModelOf(ParseYaml(fmt::format("{{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, spec: {{triggers: "
                                      "[{{type: {}, metadata: {}}}]}}}}",
                                      type, metadata))
                    ->front());
    EXPECT_EQ(scaler.metrics.front().target.value, target) << type;
    EXPECT_EQ(scaler.metrics.front().activation.value, activation) << type;
  }
}

class Generator {
 public:
  int64_t Between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(random_() % (high - low + 1));
  }
  bool Chance() { return Between(0, 1) == 0; }

  Value Scaler() {
    const bool is_job = Between(0, 3) == 0;
    const int64_t min = Between(0, 1) * Between(1, 4);
    const Value metadata = Object{{"threshold", std::to_string(Between(1, 30))},
                                  {"activationThreshold", std::to_string(Between(0, 1) * 20)}};
    Value spec = Object{{"minReplicaCount", min},
                        {"maxReplicaCount", min + Between(1, 40)},
                        {"pollingInterval", Between(5, 60)},
                        {"cooldownPeriod", Between(0, 200)}};
    spec.Set("triggers", Array{Object{{"type", "prometheus"},
                                      {"metadata", metadata},
                                      {"metricType", is_job || Chance() ? "AverageValue" : "Value"}}});
    if (is_job) {
      spec.Set("scalingStrategy",
               Object{{"strategy", std::array{"default", "custom", "accurate", "eager"}[Between(0, 3)]},
                      {"customScalingRunningJobPercentage", "0.5"}});
    } else if (Chance()) {
      const Value behavior = Object{{"scaleUp", Rules()}, {"scaleDown", Rules()}};
      spec.Set("advanced", Object{{"horizontalPodAutoscalerConfig", Object{{"behavior", behavior}}}});
    }
    if (Chance())
      spec.Set("fallback",
               Object{{"failureThreshold", Between(0, 3)}, {"replicas", std::max<int64_t>(min, 1)}});
    return Object{
        {"apiVersion", "keda.sh/v1alpha1"}, {"kind", is_job ? "ScaledJob" : "ScaledObject"}, {"spec", spec}};
  }

  Scenario Load() {
    Series steps;
    for (Seconds at = 0; at < 1800; at += Between(1, 300))
      steps.push_back(
          {at, Between(0, 9) == 0 ? Reading() : static_cast<double>(Between(0, 1) * Between(0, 900))});
    return {.loads = {{"prometheus", steps}},
            .span = 1800,
            .pod_startup = Between(0, 1) * 40,
            .per_replica = Chance() ? std::optional<double>(50) : std::nullopt};
  }

 private:
  Value Rules() {
    const Value policy = Object{{"type", "Pods"}, {"value", Between(1, 5)}, {"periodSeconds", 60}};
    return Object{{"stabilizationWindowSeconds", Between(0, 2) * 45}, {"policies", Array{policy}}};
  }

  std::mt19937 random_{1};
};

bool IsByKeda(const Change& change) {
  const Cause cause = change.reason.cause;
  return cause == Cause::kActivated || cause == Cause::kCooledDown || cause == Cause::kFallback;
}

void ExpectWithinRates(const Simulation& simulation) {
  const Autoscaler& scaler = *simulation.scaler;
  const std::vector<Change>& timeline = simulation.timeline;
  for (size_t index = 1; index < timeline.size(); ++index) {
    if (IsByKeda(timeline[index])) continue;
    const int64_t before = timeline[index - 1].replicas;
    if (!scaler.has_behavior) {
      EXPECT_LE(timeline[index].replicas, std::max<int64_t>(2 * before, 4));
      continue;
    }
    int64_t in_period = 0;
    for (size_t each = index; each > 0 && timeline[each].at > timeline[index].at - 60; --each)
      in_period += IsByKeda(timeline[each]) ? 0 : timeline[each].replicas - timeline[each - 1].replicas;
    const bool grows = timeline[index].replicas > before;
    EXPECT_LE(grows ? in_period : -in_period, (grows ? scaler.up : scaler.down).policies.front().amount);
  }
}

std::string Story(const Simulation& simulation) {
  std::string story;
  for (const Change& change : simulation.timeline)
    story += fmt::format("{} {} {}\n", change.at, change.replicas, Describe(*simulation.scaler, change));
  return story;
}

TEST(Model, KeepsToBoundsAndRatesAndRepeatsItself) {
  Generator generator;
  int64_t changes = 0;
  for (int round = 0; round < 300; ++round) {
    const Value object = generator.Scaler();
    SCOPED_TRACE(ToJson(object));
    const Autoscaler scaler = ModelOf(object, {}, KnownReleases()[round % KnownReleases().size()]);
    Scenario scenario = generator.Load();
    const Simulation simulation = *Simulate(scaler, scenario);
    changes += simulation.summary.changes;
    EXPECT_TRUE(std::ranges::is_sorted(simulation.timeline, {}, &Change::at));
    for (const Change& change : simulation.timeline) {
      EXPECT_LE(change.replicas, scaler.ceiling.value);
      EXPECT_GE(change.replicas, scaler.is_job() ? 0 : scaler.min.value);
    }
    if (!scaler.is_job()) ExpectWithinRates(simulation);
    EXPECT_EQ(Story(*Simulate(scaler, scenario)), Story(simulation));
    // How long it runs has no effect on what came before.
    scenario.span = generator.Between(1, 1800);
    EXPECT_TRUE(Story(simulation).starts_with(Story(*Simulate(scaler, scenario))));
  }
  EXPECT_GT(changes, 3000);
}

TEST(Lesson, ItsTableIsWhatASteadyLoadGives) {
  Generator generator;
  int cells = 0;
  for (int round = 0; round < 30; ++round) {
    Autoscaler scaler = ModelOf(generator.Scaler());
    if (scaler.is_job()) continue;
    scaler.up.tolerance.value = scaler.down.tolerance.value = 0;
    const Lesson lesson = *Teach(scaler, {});
    for (const Ranges::Cell& cell : lesson.ranges.front().cells) {
      if (cell.values == "...") continue;
      const double value = std::stod(cell.values.substr(cell.values.find(' ') + 1)) +
                           (cell.values.starts_with("over") ? 0.5 : 0);
      const Simulation steady = *Simulate(scaler, {.loads = {{"prometheus", {{0, value}}}}, .span = kHour});
      EXPECT_EQ(std::to_string(steady.timeline.back().replicas), cell.replicas) << cell.values;
      ++cells;
    }
  }
  EXPECT_GT(cells, 30);
}

}  // namespace
}  // namespace scalegate::scaling
