#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/text.h"
#include "tests/cli/run.h"

namespace scalegate::cli {
namespace {

constexpr const char* kOrders = "examples/simulate/orders.yaml";

std::string Orders(std::string_view from = "kind", std::string_view to = "kind") {
  return Replace(e2e::ReadText(kOrders), from, to);
}

e2e::Output Simulate(std::vector<std::string> words, const std::string& input = Orders()) {
  words.insert(words.begin(), {"simulate", "-"});
  return Cli(words, input);
}

Value AsJson(std::vector<std::string> words, const std::string& input = Orders()) {
  words.emplace_back("-ojson");
  return *ParseJson(e2e::Must(Simulate(words, input)));
}

// Python's parser refuses what is not well-formed.
std::string XmlText(const std::string& xml) {
  return e2e::Must(e2e::Execute(
      {"/usr/bin/python3", "-c",
       "import sys, xml.etree.ElementTree as e; print(*e.parse(sys.stdin.buffer).getroot().itertext())"},
      xml));
}

TEST(Simulate, TheManualShowsRealOutput) {
  const std::string page = e2e::ReadText("docs/scaling.md");
  int commands = 0;
  for (const std::string_view line : Split(page, '\n')) {
    if (!line.starts_with("$ scalegate ")) continue;
    const std::vector<std::string_view> words = Split(line, ' ');
    EXPECT_HAS(page, fmt::format("{}\n{}```", line, Cli({words.begin() + 2, words.end()}).out));
    ++commands;
  }
  EXPECT_GT(commands, 1);
  EXPECT_EQ(Cli({"simulate", kOrders, "-o", "svg"}).out, e2e::ReadText("docs/simulate.svg"))
      << "run ./dev generate";
}

TEST(Simulate, TeachesEachKindOnOneScreen) {
  const std::pair<std::string, const char*> kCases[] = {
      {Orders(), "41667m/50 (avg)"},
      {Orders("name: queue", "name: queue\n      metricType: Value"), "is a Value metric"},
      {Orders("name: orders\nspec",
              "name: orders\n  annotations: {autoscaling.keda.sh/paused: 'true'}\nspec"),
       "Nothing scales"},
      {Sample("hpa.yaml"), "Each pod requests 1 core"},
      {Sample("hello/func.yaml"), "one replica for every 100 requests a second"},
      {Sample("billing/func.yaml"), "or the number of partitions"},
      {Sample("job.yaml"), "13 pods at once, not 8"},
      {Sample("cron.yaml"), "Europe/Paris"},
  };
  for (const auto& [input, phrase] : kCases) {
    const std::string text = e2e::Must(Simulate({}, input));
    EXPECT_HAS(text, phrase);
    EXPECT_LACKS(text, "\x1b");
    const std::vector<std::string_view> lines = Split(text, '\n');
    EXPECT_LE(lines.size(), 36) << text;
    for (const std::string_view line : lines) EXPECT_LE(CountCharacters(line), 80) << line;
  }
}

std::string OrdersWith(const std::string& field) {
  return Orders("  triggers", "  " + field + "\n  triggers");
}

std::string Annotated(const std::string& annotation) {
  return Orders("name: orders\nspec",
                "name: orders\n  annotations: {autoscaling.keda.sh/" + annotation + "}\nspec");
}

// The text with its paragraphs unwrapped.
std::string Prose(const std::vector<std::string>& words, const std::string& input) {
  std::string text;
  for (const char c : e2e::Must(Simulate(words, input))) {
    if ((c != ' ' && c != '\n') || !text.ends_with(' ')) text += c == '\n' ? ' ' : c;
  }
  return text;
}

TEST(Simulate, TheLessonIsTrueOfUnusualScalers) {
  const std::string cpu = "    - {type: cpu, metricType: AverageValue, metadata: {value: 500m}}\n";
  const std::string slow =
      "advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleDown: {policies: [{type: Pods, value: 1, "
      "periodSeconds: 1800}]}}}}\n  minReplicaCount: 1";
  const std::tuple<std::vector<std::string>, std::string, const char*> kCases[] = {
      {{}, OrdersWith("cooldownPeriod: 64800"), "Down To 0 within 18h."},
      {{}, OrdersWith("pollingInterval: 7200"), "Up To 20 within 2h45s."},
      {{"--replicas=60", "--load=queue=0s:0"},
       Replace(OrdersWith(slow), "Count: 20", "Count: 60"),
       "end 1 queue is 0"},
      {{},
       Replace(Sample("job.yaml"), "triggers:",
               "triggers:\n    - {type: cron, metadata: {timezone: UTC, start: 0 8 * * *, end: 0 9 * * *, "
               "desiredReplicas: '2'}}"),
       "KEDA follows the one with the highest value"},
      {{}, Annotated("paused-scale-out: 'true'"), "Wakes Not while scaling out is paused"},
      {{}, Annotated("paused-replicas: '4'"), "It stays at 4 until"},
      {{},
       Orders("value: \"50\"", "value: \"50\"\n        activationValue: '720'"),
       "It stays at 15 from 720 to 825"},
      {{}, Orders() + cpu, "It stays at 10 with queue from 450 to 550"},
      {{}, OrdersWith("advanced: {scalingModifiers: {target: '5'}}"), "When any trigger is above 0"},
      {{"--replicas=30"}, OrdersWith("minReplicaCount: 1"), "Up It stays at 20."},
      {{"--job-duration=2d"}, Sample("job.yaml"), "Down To 1 within 1d23h"},
      {{"--pod-startup=45s"}, Orders(), "Each pod then takes 45s to be ready."},
      {{}, Sample("job.yaml"), "Each poll starts the Jobs that the value asks for"},
  };
  for (const auto& [words, input, phrase] : kCases) EXPECT_HAS(Prose(words, input), phrase);
}

TEST(Simulate, BlamesTheWindowAfterADemandAboveTheMaximum) {
  const std::string input = OrdersWith("minReplicaCount: 1");
  EXPECT_HAS(Prose({"--load=queue=0s:5000,5m:100", "--for=7m"}, input),
             "end 20 queue is 100 and asks for 2, but the HPA takes the highest count of the last 5m");
  EXPECT_HAS(Prose({"--load=queue=0s:5000,5m:100"}, input), "asks for 2; the HPA waited 5m");
}

TEST(Simulate, LongNamesFitEightyColumns) {
  std::string wide;
  for (int count = 0; count < 30; ++count) wide += "注";
  for (const std::string& name : {std::string(200, 'q'), wide}) {
    const std::string input = Orders("name: queue", "metricType: Value\n      name: " + name);
    const std::string text = e2e::Must(Simulate({}, input));
    for (const std::string_view line : Split(text, '\n'))
      EXPECT_LE(CountCharacters(Replace(std::string(line), "注", "xx")), 80) << line;
  }
}

TEST(Simulate, ComparedVersionsBothReachTheirPeaks) {
  const Value raised = AsJson({}, Orders() + "---\n" + Orders("Count: 20", "Count: 40"));
  EXPECT_EQ(raised["summary"]["peak"], 20);
  EXPECT_EQ(raised["compared"]["summary"]["peak"], 40);
  const Value renamed = AsJson({}, Orders() + "---\n" + Orders("name: queue", "name: inbox"));
  EXPECT_EQ(ToJson(renamed["summary"]), ToJson(renamed["compared"]["summary"]));
  const std::string cron = Sample("cron.yaml");
  const std::string text = Prose({}, cron + "---\n" + Replace(cron, "Europe/Paris", "Asia/Tokyo"));
  EXPECT_NE(text.find("cron, line"), text.rfind("cron, line")) << "each schedule has a panel";
}

TEST(Simulate, NamesAVersionThatComesThroughAPipe) {
  EXPECT_HAS(e2e::Must(e2e::Execute({e2e::ScalegateBinary(), "simulate", "/dev/stdin", kOrders},
                                    Orders("Count: 20", "Count: 5"))),
             "first input against orders.yaml");
}

TEST(Simulate, ChoosesAmongNamespaces) {
  std::string input;
  for (const std::string ns : {"dev", "test", "prod"})
    input += "---\n" + Orders("name: orders\nspec", "name: orders\n  namespace: " + ns + "\nspec");
  EXPECT_HAS(Simulate({}, input).err, "--name NAMESPACE/NAME");
  EXPECT_EQ(AsJson({"--name=test/orders"}, input)["namespace"], "test");
  EXPECT_HAS(Prose({"--name=dev/orders", "--name=prod/orders"}, input), "dev against prod");
}

TEST(Simulate, GivesEachChangeItsReasonAndSumsThemUp) {
  const Value report = AsJson({"--load=rabbitmq=0s:0,1m:2000,3m:0", "--for=10m"});
  std::string counts;
  for (const Value& entry : report["timeline"].items())
    counts += fmt::format("{}:{} ", *entry["seconds"].integer(), *entry["replicas"].integer());
  EXPECT_EQ(counts, "0:0 60:1 60:4 75:8 90:16 105:20 450:0 ");
  EXPECT_HAS(report["timeline"].At(5)["reason"].string(), "asks for 40, but the maximum is 20");
  EXPECT_EQ(report["timeline"].At(6)["field"], "spec.cooldownPeriod");
  EXPECT_EQ(ToJson(report["summary"]),
            R"({"peak":20,"replicaHours":2.033,"changes":6,"secondsAtMaximum":345})");
}

TEST(Simulate, AQueueGrowsUntilPodsAreReady) {
  // The first pods start at the poll at 30 s, and can work a minute later.
  const Value report = AsJson({"--load=queue=0s:10", "--per-replica=10", "--pod-startup=1m", "--for=3m"});
  EXPECT_EQ(report["summary"]["peakBacklog"].number(), 900);
  // Over a day it flaps faster than the chart has columns.
  EXPECT_HAS(Simulate({"--load=queue=0s:10", "--per-replica=10", "--pod-startup=1m", "--for=1d"}).out, "▒▒▒");
}

TEST(Simulate, ChoosesByNameAndComparesTwo) {
  const std::string lower = Orders("maxReplicaCount: 20", "maxReplicaCount: 5");
  const std::string renamed = Replace(lower, "metadata:\n  name: orders", "metadata:\n  name: next");
  const Value versions = AsJson({}, Orders() + "---\n" + lower);
  EXPECT_EQ(versions["summary"]["peak"], 20);
  EXPECT_EQ(versions["compared"]["summary"]["peak"], 5);
  EXPECT_EQ(versions["seconds"], versions["compared"]["seconds"]);

  const std::string both = Orders() + "---\n" + renamed;
  EXPECT_HAS(Simulate({}, both).err, R"(choose with --name: "orders" or "next")");
  EXPECT_EQ(AsJson({"--name=scaledobject/orders"}, both)["name"], "orders");
  EXPECT_HAS(Simulate({"--name=orders", "--name=next"}, both).out, "replicas, next");
}

TEST(Simulate, ADenialStopsItAndAWarningDoesNot) {
  const e2e::Output denied = Simulate({}, Orders("value: \"50\"", "value: lots"));
  EXPECT_EQ(denied.status, 1);
  EXPECT_EQ(denied.out, "");
  EXPECT_HAS(denied.err, "[trigger-value]");
  const e2e::Output warned = Simulate({}, Sample("hpa.yaml"));
  EXPECT_EQ(warned.status, 0);
  EXPECT_HAS(warned.err, "[unknown-version]");
}

TEST(Simulate, AnHpaWithAMinimumOfZeroRestsAtZero) {
  const std::string out = e2e::Must(Simulate({}, R"(apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: orders}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: orders}
  minReplicas: 0
  maxReplicas: 10
  metrics: [{type: External, external: {metric: {name: q}, target: {type: AverageValue, averageValue: "10"}}}])"));
  EXPECT_HAS(out, "0 to 10 replicas");
  EXPECT_HAS(out, "HPAScaleToZero");
}

TEST(Simulate, SaysThatItKnowsOfNoStuckPartition) {
  const std::string input = Orders() + R"(    - type: kafka
      metadata: {bootstrapServers: "k.data:9092", consumerGroup: g, topic: t, excludePersistentLag: "true"})";
  EXPECT_HAS(e2e::Must(Simulate({}, input)), "stuck");
  EXPECT_LACKS(e2e::Must(Simulate({}, Replace(input, "true", "false"))), "stuck");
}

TEST(Simulate, GivesNoObstacleForACountThatTheMetricAsksFor) {
  const std::string out = e2e::Must(Simulate({"--load=queue=0s:20,1m:85", "--replicas=2"}, R"(
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: orders}
spec:
  scaleTargetRef: {name: orders}
  minReplicaCount: 2
  triggers: [{type: prometheus, name: queue, metadata: {serverAddress: "http://p.m", query: sum(q), threshold: "10"}}])"));
  EXPECT_HAS(out, "8 → 9  queue is 85 and asks for 9\n");
}

TEST(Simulate, SaysWhenAnOptionHasNoEffect) {
  const std::string out = e2e::Must(Simulate({"--partitions=3", "--job-duration=5s"}, Orders()));
  EXPECT_HAS(out, "--partitions has no effect");
  EXPECT_HAS(out, "--job-duration has no effect");
  EXPECT_LACKS(e2e::Must(Simulate({}, Orders())), "has no effect");
}

TEST(Simulate, MistakesShowTheRightForm) {
  const std::string two =
      Orders() + "    - {type: external, metadata: {scalerAddress: 'scaler.shop.svc:9090'}}\n";
  const std::string formula =
      Orders("  triggers",
             "  advanced: {scalingModifiers: {formula: 'queue * now().Hour()', target: '1'}}\n  triggers");
  const std::tuple<std::vector<std::string>, std::string, const char*> kCases[] = {
      {{"--load=0s:5"}, Orders(), "names no trigger; write it like orders=0s:0,1m:500"},
      {{"--load=queu=0s:5"}, Orders(), R"(did you mean "queue"? (as in queue=0s:0,1m:500))"},
      {{"--load=queue=1m:5,30s:2"}, Orders(), R"("30s:2" is out of order)"},
      {{"--load=queue=0s:-1"}, Orders(), "is not a number from 0"},
      {{"--load=queue=0s:1", "--load=rabbitmq=0s:2"}, Orders(), "has two loads"},
      {{"--for=36d"}, Orders(), "past the limit of 35d"},
      {{"--start=tomorrow"}, Orders(), "such as 2030-01-07T08:00:00Z"},
      {{"--per-replica=5"}, Orders(), "needs arrivals"},
      {{"--since=1h"}, Orders(), "need --prometheus"},
      {{"--name=ordres"}, Orders(), R"(did you mean "orders"?)"},
      {{}, two, "--target external=10"},
      {{}, Replace(two, "type: external", "type: external pw x"), R"(target of "external..."; give it)"},
      {{"--target=external=5", "--load=queue=0s:1"}, two, R"("external" has no load)"},
      {{"--load=cp=0s:1"}, Sample("hpa.yaml"), "(as in cpu=0s:0,1m:2.5)"},
      {{"--load=cpu=0s:1"}, Sample("hpa.yaml"), R"(add Deployment "web")"},
      {{}, formula, R"("now", which scalegate cannot evaluate)"},
      {{}, "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}", "no input is a ScaledObject"},
  };
  for (const auto& [words, input, cause] : kCases) {
    const e2e::Output output = Simulate(words, input);
    EXPECT_EQ(output.status, 2) << cause;
    EXPECT_HAS(output.err, cause);
  }
}

TEST(Simulate, ANameStaysTextInEachFormat) {
  const std::string input = Orders("name: queue", R"(name: "</text>&\e[2J")");
  EXPECT_HAS(XmlText(e2e::Must(Simulate({"-osvg"}, input))), "</text>&");
  EXPECT_LACKS(e2e::Must(Simulate({"--load=rabbitmq=0s:5,1m:error"}, input)), "\x1b");
}

TEST(TestCommand, ChecksCountsAndReportsInJunit) {
  const e2e::TemporaryFolder folder;
  e2e::WriteText(folder / "base.yaml", Orders());
  const auto run = [&](std::string_view simulate, const char* format) {
    e2e::WriteText(
        folder / "a.test.yaml",
        fmt::format("a <burst>:\n  mode: offline\n  object: {{kind: ScaledObject}}\n  simulate: {}\n",
                    simulate));
    return e2e::Execute({e2e::ScalegateBinary(), "test", folder.path(), "-o", format});
  };
  const e2e::Output passed = run("{load: {queue: '0s:500'}, expect: {1m: 10, 15s: 3-5}}", "junit");
  EXPECT_EQ(passed.status, 0);
  EXPECT_HAS(passed.out, R"(tests="1" failures="0")");
  const e2e::Output failed = run("{load: {queue: '0s:500,2m:50'}, expect: {4m: 1}}", "junit");
  EXPECT_EQ(failed.status, 1);
  EXPECT_HAS(XmlText(failed.out),
             "at 4m the count is 10, not 1: queue is 50 and asks for 1, but the HPA takes the highest");
  EXPECT_HAS(run("{load: {queue: '0s:500'}}", "text").err,
             "a.test.yaml:4:13: simulate needs the replicas to expect");
  EXPECT_HAS(run("{laod: {}}", "text").err, R"(did you mean "load"?)");
}

}  // namespace
}  // namespace scalegate::cli
