// What `check --fix` must leave alone, each beside a near case that it fixes.

#include <gtest/gtest.h>

#include "document/yaml/yaml.h"
#include "tests/cli/run.h"
#include "tests/support/scenario.h"

namespace scalegate::cli {
namespace {

class SafeEdits : public testing::Test {
 protected:
  // Fixes the objects of the patch, for KEDA 2.20. `running` is the release of the settings, if any.
  bool Changes(const std::string& patch, const std::string& running = "2.20") {
    std::string text;
    for (const Value& object : OverBase(patch)) text += "---\n" + ToYaml(object);
    e2e::WriteText(folder_ / "app.yaml", text);
    e2e::WriteText(folder_ / ".scalegate.yaml", running.empty() ? "{}" : "kedaVersion: '" + running + "'");
    output_ = Cli({"check", "--fix", "--keda-version=2.20", folder_.path()});
    fixed_ = e2e::ReadText(folder_ / "app.yaml");
    EXPECT_LACKS(output_.out, "[--fix]");
    EXPECT_TRUE(fixed_ != text || output_.out.find("no findings") == std::string::npos) << patch;
    return fixed_ != text;
  }

  static std::string Spec(const std::string& spec, const std::string& kind = "ScaledObject") {
    return "{kind: " + kind + ", spec: {" + spec + "}}";
  }
  static std::string Trigger(const std::string& type, const std::string& metadata) {
    return Spec("triggers: [{type: " + type + ", authenticationRef: {name: a}, metadata: {" + metadata +
                "}}]");
  }

  const e2e::TemporaryFolder folder_;
  e2e::Output output_;
  std::string fixed_;
};

TEST_F(SafeEdits, HoldOnTheReleaseThatStillRuns) {
  const std::string prefix =
      "{kind: Deployment, spec: {template: {spec: {containers: [{name: app, envFrom: [{prefix: MQ_, "
      "secretRef: {name: mq}}]}]}}}}\n---\n" +
      Trigger("rabbitmq", "hostFromEnv: URL, queueName: a, mode: QueueLength, value: '5'");
  const std::string huawei = Trigger("huawei-cloudeye",
                                     "namespace: a, metricName: a, dimensionName: a, dimensionValue: a, "
                                     "targetMetricValue: '5', minMetricValue: '1'");
  for (const std::string& patch : {prefix, huawei}) {
    for (const char* running : {"2.17", ""}) {
      EXPECT_FALSE(Changes(patch, running)) << patch;
      EXPECT_HAS(output_.out, "(not while you run KEDA 2.17)");
    }
    EXPECT_TRUE(Changes(patch, "2.18")) << patch;
  }
  const std::string ibmmq =
      Trigger("ibmmq", "host: 'https://mq.example.com', queueName: a, queueManager: a, tls: 'false'");
  EXPECT_FALSE(Changes(ibmmq, "2.14"));
  EXPECT_TRUE(Changes(ibmmq));
}

TEST_F(SafeEdits, NeedNoKnownReleaseIfTheyBreakNone) {
  EXPECT_TRUE(Changes(Trigger("cpu", "type: Utilization, value: '70'"), ""));
  EXPECT_TRUE(Changes(Spec("fallback: {failureThreshold: 3, replicas: 2, behaviour: static}"), ""));
  EXPECT_TRUE(Changes(Trigger("azure-queue", "queueName: a, queueLenghtStrategy: all"), ""));
}

TEST_F(SafeEdits, NeverWeakenTls) {
  EXPECT_FALSE(Changes(Trigger("ibmmq", "host: 'https://mq.example.com', queueName: a, tls: 'true'")));
  EXPECT_HAS(output_.out, "remove it, or rename it to unsafeSsl to switch that protection off");
  const std::string prometheus = "serverAddress: 'https://example.com', query: up, threshold: '1', ";
  EXPECT_FALSE(Changes(Trigger("prometheus", prometheus + "unsafeSSL: 'true'")));
  EXPECT_TRUE(Changes(Trigger("prometheus", prometheus + "unsafeSSL: 'false'")));
  EXPECT_TRUE(Changes(Trigger("prometheus", prometheus + "unsafeSsl: true")));
  const std::string kafka = "bootstrapServers: 'kafka.example.com:9092', consumerGroup: a, topic: a, ";
  EXPECT_FALSE(Changes(Trigger("kafka", kafka + "tls: disabel")));
  EXPECT_TRUE(Changes(Trigger("kafka", kafka + "tls: enabel")));
}

TEST_F(SafeEdits, NeverLoosenAPolicy) {
  for (const char* spec :
       {"exemptions: [{name: a, reason: b, action: Warn}]", "limits: {maxReplicas: 5, action: Warn}",
        "actoin: Warn", "action: Wran", "rules: {trigger-vaule: Ignore}", "exemptoins: [{name: a}]",
        "namespaceSelecter: {matchLabels: {a: b}}", "kinds: ScaledJob", "limits: {httpScalerAdresses: [a]}",
        "validations: [{name: a, expression: 'true', kind: [ScaledJob]}]"})
    EXPECT_FALSE(Changes(Spec(spec, "ScalingPolicy"))) << spec;
  for (const char* spec : {"actoin: Deny", "rules: {trigger-vaule: Deny}", "limits: {maxReplica: 5}"})
    EXPECT_TRUE(Changes(Spec(spec, "ScalingPolicy"))) << spec;
}

TEST_F(SafeEdits, MoveAKeyOnlyWithinItsScopeAndIntoABlockThatIsThere) {
  for (const char* spec :
       {"replicas: 3", "restoreToOriginalReplicaCount: true",
        "fallback: {failureThreshold: 3}, idleReplicaCount: 0, replicas: 3",
        "triggers: [{type: cpu, metricType: Utilization, metadata: {value: '1'}, cooldownPeriod: 5}]"})
    EXPECT_FALSE(Changes(Spec(spec))) << spec;
  EXPECT_TRUE(Changes(Spec("fallback: {failureThreshold: 3}, replicas: 3")));
  EXPECT_TRUE(Changes(Spec("scaleTargetRef: {cooldownPeriod: 5}")));
}

TEST_F(SafeEdits, RenameOnlyWhereTheValueCanFit) {
  EXPECT_TRUE(Changes(Spec("hosts: null, host: a.example.com", "HTTPScaledObject")));
  EXPECT_EQ(output_.status, 0) << output_.out;
  EXPECT_EQ(ToJson(Yaml(fixed_)["spec"]["hosts"]), R"(["a.example.com"])");
  EXPECT_FALSE(Changes(Spec("hosts: null, host: 'a.example.com,b.example.com'", "HTTPScaledObject")));
  EXPECT_FALSE(Changes(Spec("replicas: null, replica: 3", "HTTPScaledObject")));
}

}  // namespace
}  // namespace scalegate::cli
