#include "capacity/capacity.h"

#include <random>
#include <sstream>

#include <fmt/core.h>

#include "capacity/buffer.h"
#include "cli/commands/commands.h"
#include "cli/usage/command_line.h"
#include "document/json/json.h"
#include "document/yaml/yaml.h"
#include "inventory/pod_requests.h"
#include "tests/support/files.h"
#include "tests/support/findings.h"

namespace scalegate::capacity {
namespace {

std::string NodeOf(std::string_view name, std::string_view allocatable, std::string_view labels = "",
                   std::string_view spec = "") {
  return fmt::format(
      "{{kind: Node, metadata: {{name: {}, labels: {{{}}}}}, spec: {{{}}}, status: {{allocatable: "
      "{{{}}}}}}}\n---\n",
      name, labels, spec, allocatable);
}

std::string Template(std::string_view requests, std::string_view more = "") {
  return fmt::format("spec: {{containers: [{{name: app, resources: {{requests: {{{}}}}}}}], {}}}", requests,
                     more);
}

std::string Requesting(std::string_view requests, std::string_view more = "",
                       std::string_view name = "orders") {
  return Document("Deployment", fmt::format("template: {{{}}}", Template(requests, more)),
                  fmt::format("name: {}", name));
}

std::string UpTo(int64_t max, std::string_view name = "orders") {
  return Scaled(fmt::format("maxReplicaCount: {}, scaleTargetRef: {{name: {}}}", max, name),
                fmt::format("name: {}", name));
}

TEST(CapacityWarnings, CompareTheMaximumWithQuotas) {
  constexpr std::string_view kOver = "warn max-exceeds-quota spec.maxReplicaCount";
  const auto quota = [](std::string_view hard) {
    return Document("ResourceQuota", fmt::format("hard: {{{}}}", hard));
  };
  const std::string limited = Document(
      "Deployment",
      "template: {spec: {containers: [{name: app, resources: {requests: {cpu: 100m}, limits: {cpu: 1}}}]}}");
  const std::string init = "initContainers: [{name: i, resources: {requests: {cpu: 1}}}]";
  const std::string sidecar =
      "initContainers: [{name: i, restartPolicy: Always, resources: {requests: {cpu: 1}}}]";
  ExpectCases({
      {quota("requests.cpu: 5") + Scaled(), ""},
      {quota("requests.cpu: 2, memory: 1Gi") + Scaled(), kOver, "10 replicas would request 5 cpu"},
      {quota("memory: 1Gi") + Scaled(), kOver, "set it to 8 or less"},
      {quota("pods: 9") + Scaled(), kOver},
      {Document("ResourceQuota", "hard: {pods: 1}, scopes: [BestEffort]") + Scaled(), ""},
      {quota("pods: 9") + Scaled("scaleTargetRef: {name: later}"), ""},
      {quota("pods: 19") + Document("ScaledJob", "jobTargetRef: {parallelism: 2}"), kOver,
       "set it to 9 or less"},
      {quota("cpu: 1") + Requesting("cpu: 1", init) + Scaled(), kOver, "request 10 cpu"},
      {quota("cpu: 1") + Requesting("cpu: 1", sidecar) + Scaled(), kOver, "request 20 cpu"},
      {quota("cpu: 1") + Requesting("cpu: 1", "resources: {requests: {cpu: 3}}") + Scaled(), kOver,
       "request 30 cpu"},
      {quota("cpu: 1") + Requesting("") + Scaled(), ""},
      {quota("cpu: 1") + Document("LimitRange", "limits: [{type: Container, default: {cpu: 2}}]") +
           Requesting("") + Scaled(),
       kOver, "request 20 cpu"},
      {quota("pods: 4") + Scaled("minReplicaCount: 6"), kOver,
       "set it and spec.minReplicaCount to 4 or less"},
      {quota("pods: 4") + Document("ScaledJob", "jobTargetRef: {parallelism: 6}"), kOver,
       "lower spec.jobTargetRef.parallelism"},
      {quota("requests.cpu: 4, limits.cpu: 4") + limited + Scaled(), kOver, "10 limits.cpu"},
      {quota("limits.cpu: 10") + limited + Scaled(), ""},
      {quota("limits.cpu: 1") + Scaled(), ""},
      {quota("limits.cpu: 9") + Document("LimitRange", "limits: [{type: Container, max: {cpu: 2}}]") +
           Scaled(),
       kOver, "set it to 4 or less"},
  });
}

TEST(CapacityWarnings, ComparePodsOnlyWithKnownNodes) {
  constexpr std::string_view kNoFit = "warn pod-fits-no-node spec.scaleTargetRef.name";
  const std::string nodes =
      NodeOf("a", "cpu: 2, memory: 64Gi", "pool: a") + NodeOf("b", "cpu: 16, memory: 4Gi");
  ExpectCases({
      {Requesting("cpu: 1000") + Scaled(), ""},
      {NodeOf("new", "") + Requesting("cpu: 1000, nvidia.com/gpu: 1") + Scaled(), ""},
      {nodes + Requesting("cpu: 16") + Scaled(), ""},
      {nodes + Requesting("cpu: 17") + Scaled(), kNoFit, "largest node offers 16"},
      {nodes + Requesting("cpu: 17") + Scaled() + UpTo(11), kNoFit},
      {nodes + Requesting("cpu: 3", "nodeSelector: {pool: a}") + Scaled(), kNoFit, "matches offers 2"},
      {nodes + Requesting("cpu: 99", "nodeSelector: {pool: scaled-to-zero}") + Scaled(), ""},
      {nodes + Requesting("cpu: 3, memory: 5Gi") + Scaled(), kNoFit, "a mix of resources"},
      {nodes + Requesting("nvidia.com/gpu: 1") + Scaled(), kNoFit},
  });
}

// `bare` documents are of kinds that base.yaml lacks.
CapacityInput Survey(const std::string& documents, const std::string& bare = "") {
  std::vector<Value> objects = OverBase(documents);
  for (Value& object : *ParseYaml(bare)) objects.push_back(std::move(object));
  CapacitySurvey survey;
  for (const Value& object : objects) survey.Add(KeyOf(object), object);
  return survey.Finish();
}

TEST(Capacity, CountsAFallbackOnlyWhereItPassesTheMaximum) {
  const auto at_maximum = [](KedaRelease keda) {
    CapacitySurvey survey;
    survey.set_keda(keda);
    for (const Value& object :
         OverBase(Requesting("cpu: 1") + "---\nkind: ScaledObject\nspec: {fallback: {replicas: 30}}\n"))
      survey.Add(KeyOf(object), object);
    return survey.Finish().demands.at(0).at_maximum;
  };
  EXPECT_EQ(at_maximum(KedaRelease::k2_16), 30);
  EXPECT_EQ(at_maximum(KedaRelease::k2_17), 10);
}

int64_t MoreNodes(const std::string& documents, const std::string& bare = "") {
  return MeasureCapacity(Survey(documents, bare)).need.value().more;
}

TEST(Capacity, CountsAScaledJobAtItsCeilingOrElseAtItsMaximum) {
  const auto survey = [](std::string_view percentage) {
    return Survey(
        Document("ScaledJob",
                 fmt::format("jobTargetRef: {{parallelism: 3}}, scalingStrategy: {{strategy: custom, "
                             "customScalingRunningJobPercentage: '{}'}}",
                             percentage)),
        "");
  };
  EXPECT_EQ(survey("0.5").demands.at(0).at_maximum, 60);
  EXPECT_TRUE(survey("0.5").unbounded.empty());
  EXPECT_EQ(survey("0").demands.at(0).at_maximum, 30);
  EXPECT_EQ(survey("0").unbounded.size(), 1);
}

TEST(Capacity, CountsWholePodsOnNodesThatAdmitThem) {
  const std::string node = NodeOf("a", "cpu: 4, pods: 110");
  const std::string tainted = NodeOf("t", "cpu: 64", "", "taints: [{key: gpu, effect: NoSchedule}]");
  const std::string affinity =
      "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: "
      "[{matchExpressions: [{key: pool, operator: In, values: [b]}]}]}}}";
  EXPECT_EQ(MoreNodes(node + Requesting("cpu: 1") + UpTo(4)), 0);
  EXPECT_EQ(MoreNodes(node + Requesting("cpu: 3") + UpTo(4)), 3);
  EXPECT_EQ(MoreNodes(node + Requesting("cpu: 1m") + UpTo(111)), 1);
  EXPECT_EQ(MoreNodes(node + Requesting("cpu: 4") + UpTo(INT32_MAX)), INT32_MAX - 1);
  EXPECT_EQ(
      MoreNodes(node + Requesting("cpu: 3") + UpTo(4) + Requesting("cpu: 1", "", "small") + UpTo(4, "small")),
      3);
  const std::string starting =
      NodeOf("s", "cpu: 8", "", "taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]");
  EXPECT_EQ(MoreNodes(node + starting + Requesting("cpu: 4") + UpTo(3)), 0);
  EXPECT_EQ(MoreNodes(node + tainted + Requesting("cpu: 4") + UpTo(3)), 2);
  EXPECT_EQ(MoreNodes(node + tainted + Requesting("cpu: 4", "tolerations: [{key: gpu, operator: Exists}]") +
                      UpTo(3)),
            0);
  EXPECT_EQ(
      MoreNodes(node + NodeOf("c", "cpu: 64", "", "unschedulable: true") + Requesting("cpu: 4") + UpTo(3)),
      2);
  EXPECT_EQ(MoreNodes(node + NodeOf("b", "cpu: 1", "pool: b") + Requesting("cpu: 1", affinity) + UpTo(3)), 2);
  const std::string daemon = fmt::format(
      "{{apiVersion: apps/v1, kind: DaemonSet, metadata: {{name: d, namespace: x}}, spec: {{template: "
      "{{{}}}}}}}",
      Template("cpu: 1"));
  EXPECT_EQ(MoreNodes(node + Requesting("cpu: 2") + UpTo(4), daemon), 3);

  EXPECT_EQ(MeasureCapacity(Survey(node + Requesting("cpu: 5") + UpTo(2))).need.value().unplaceable.size(),
            1);
  EXPECT_FALSE(MeasureCapacity(Survey(Requesting("cpu: 5") + UpTo(2))).need);
}

TEST(Capacity, CountsEachRunningPodOnce) {
  const auto pod = [](std::string_view name, std::string_view metadata, std::string_view phase = "Running") {
    return fmt::format(
        "{{apiVersion: v1, kind: Pod, metadata: {{name: {}, namespace: shop, {}}}, {}, status: {{phase: "
        "{}}}}}\n---\n",
        name, metadata, Template("cpu: 1"), phase);
  };
  const auto owned_by = [](std::string_view name) {
    return fmt::format(
        "ownerReferences: [{{apiVersion: apps/v1, kind: ReplicaSet, name: {}, controller: true}}]", name);
  };
  const CapacityInput input =
      Survey(Requesting("cpu: 1") + UpTo(3) + Document("ScaledJob") + UpTo(9, "absent"),
             pod("a", owned_by("orders-5d9c")) + pod("b", owned_by("unknown-5d9c")) + pod("c", "") +
                 pod("d", "", "Succeeded") + pod("e", "labels: {scaledjob.keda.sh/name: orders}"));
  const Usage usage = MeasureCapacity(input).namespaces.at("shop");
  EXPECT_EQ(inventory::AmountOf(usage.now, "pods").ToString(), "4");
  EXPECT_EQ(inventory::AmountOf(usage.at_maximum, "pods").ToString(), "15");
  ASSERT_EQ(input.not_counted.size(), 1);
  EXPECT_EQ(input.not_counted[0].key.name, "absent");

  // As with --namespace, which reads no nodes.
  const CapacityInput daemons = Survey(
      "",
      fmt::format("{{apiVersion: apps/v1, kind: DaemonSet, metadata: {{name: d, namespace: shop}}, spec: "
                  "{{template: {{{}}}}}}}\n---\n",
                  Template("cpu: 1")) +
          pod("a", "ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: d, controller: true}]"));
  EXPECT_EQ(inventory::AmountOf(MeasureCapacity(daemons).namespaces.at("shop").now, "cpu").ToString(), "1");
}

TEST(Capacity, AgreesWithPlacingPodsOneByOne) {
  std::mt19937 random(6);
  for (int round = 0; round < 200; ++round) {
    constexpr int kCores = 16;
    CapacityInput input;
    std::vector<int> free(1 + random() % 4, kCores);
    input.machines.resize(free.size(),
                          {{{"", "Node", "", "n"}, {}, {{"cpu", Quantity::FromInteger(kCores)}}}, {}});
    std::vector<int> pods;
    for (int workload = 0; workload < 6; ++workload) {
      const int cores = 1 + static_cast<int>(random() % kCores);
      const int count = static_cast<int>(random() % 12);
      input.demands.push_back({{}, {{"cpu", Quantity::FromInteger(cores)}}, {}, 0, count});
      pods.insert(pods.end(), count, cores);
    }
    std::ranges::sort(pods, std::greater());
    for (const int cores : pods) {
      const auto node = std::ranges::find_if(free, [&](int room) { return room >= cores; });
      (node == free.end() ? free.emplace_back(kCores) : *node) -= cores;
    }
    ASSERT_EQ(MeasureCapacity(input).need.value().more, free.size() - input.machines.size()) << round;
  }
}

TEST(CapacityBuffer, HoldsItsShareOfEachPoolAndIsNoDemandItself) {
  const CapacityInput input =
      Survey(Requesting("cpu: 500m, memory: 1Gi") + UpTo(41) +
             Requesting("nvidia.com/gpu: 2", "nodeSelector: {pool: gpu}", "train") + UpTo(3, "train"));
  const std::vector<Value> manifests = BufferManifests(input.demands, 25);
  ASSERT_EQ(manifests.size(), 3);
  EXPECT_EQ(manifests[0]["value"].integer(), -10);
  const auto pod = [&](size_t index) -> const Value& { return manifests[index]["spec"]["template"]["spec"]; };
  EXPECT_EQ(manifests[1]["spec"]["replicas"].integer(), 10);
  EXPECT_EQ(pod(1)["containers"].At(0)["resources"], Yaml("requests: {cpu: 500m, memory: 1Gi}"));
  EXPECT_EQ(manifests[2]["spec"]["replicas"].integer(), 1);
  EXPECT_EQ(pod(2)["nodeSelector"], Yaml("pool: gpu"));
  EXPECT_EQ(pod(2)["containers"].At(0)["resources"]["limits"], Yaml("nvidia.com/gpu: '2'"));

  CapacitySurvey survey;
  for (const Value& manifest : manifests) survey.Add(KeyOf(manifest), manifest);
  EXPECT_TRUE(survey.Finish().demands.empty());
  EXPECT_EQ(BufferManifests({}, 25).at(1)["spec"]["replicas"].integer(), 0);
}

struct Printed {
  cli::Exit exit;
  std::string out;
  std::string err;
};

Printed RunCapacity(std::vector<std::string> words, const std::string& input = "") {
  std::istringstream in(input);
  std::ostringstream out;
  std::ostringstream err;
  words.insert(words.begin(), "capacity");
  const cli::Exit exit = cli::RunCommandLine(std::vector{cli::CapacityCommand()}, words, {in, out, err});
  return {exit, out.str(), err.str()};
}

TEST(CapacityCommand, PrintsWhatTheManualShows) {
  const std::string manual = ReadWholeFile("docs/capacity.md");
  const Printed table = RunCapacity({"examples/capacity"});
  EXPECT_EQ(table.exit, cli::Exit::kOk);
  EXPECT_NE(manual.find("$ scalegate capacity examples/capacity\n" + table.out + "```"), std::string::npos)
      << table.out;

  const Value report = *ParseJson(RunCapacity({"examples/capacity", "-o", "json"}).out);
  EXPECT_EQ(report["namespaces"].At(1)["resources"]["cpu"], Yaml("{now: 3, atMaximum: 15, quota: 12}"));
  EXPECT_EQ(report["cluster"]["resources"]["cpu"], Yaml("{now: 3, atMaximum: 27, allocatable: 16}"));
  EXPECT_EQ(report["cluster"]["moreNodes"].integer(), 2);
  EXPECT_EQ((*ParseYaml(RunCapacity({"examples/capacity", "--buffer", "20%"}).out))
                .at(1)["spec"]["replicas"]
                .integer(),
            6);
}

TEST(CapacityCommand, CountsTheMaximumThatWouldBeStored) {
  const auto pods = [](const std::string& documents) {
    std::string input;
    for (const Value& object : OverBase(Requesting("cpu: 1") + documents)) input += "---\n" + ToYaml(object);
    const Value report = *ParseJson(RunCapacity({"-", "-o", "json"}, input).out);
    return report["cluster"]["resources"]["pods"]["atMaximum"].integer();
  };
  EXPECT_EQ(pods(Scaled("maxReplicaCount: null")), 100);
  EXPECT_EQ(pods(Scaled("maxReplicaCount: null") + Policy("defaults: {maxReplicas: 20}")), 20);
  EXPECT_EQ(pods(Document("Function", "options: {scale: {max: 30}}")), 30);
  EXPECT_EQ(pods(Document("HorizontalPodAutoscaler", "maxReplicas: 7",
                          "annotations: {validations.keda.sh/hpa-ownership: 'false'}")),
            7);
}

TEST(CapacityCommand, PrintsNothingForBadInput) {
  for (const Printed& run :
       {RunCapacity({"-", "--buffer", "101"}), RunCapacity({"-", "--buffer", "nan"}),
        RunCapacity({"-", "--buffer", ""}), RunCapacity({"-", "-n", "../x"}),
        RunCapacity({"examples/capacity", "-"}, "a: ["), RunCapacity({"-", "--context", "x"})}) {
    EXPECT_EQ(run.exit, cli::Exit::kBadInput);
    EXPECT_EQ(run.out, "");
    EXPECT_NE(run.err, "");
  }
}

}  // namespace
}  // namespace scalegate::capacity
