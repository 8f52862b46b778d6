#include "admission/audit.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "policy/policy_set.h"
#include "tests/support/scenario.h"
#include "validation/triggers/catalog/catalog.h"
#include "validation/upgrade_changes.h"

namespace scalegate::admission {
namespace {

using Lines = std::vector<std::string>;

// Audits the last document in a cluster that also holds base.yaml's Deployment.
std::vector<Finding> Findings(const std::string& documents, std::optional<KedaRelease> upgrade = std::nullopt,
                              KedaRelease running = KedaRelease::k2_17) {
  const std::vector<Value> objects = OverBase("kind: Deployment\n---\n" + documents);
  inventory::Inventory inventory;
  std::vector<Value> policy_objects;
  for (const Value& object : objects) {
    inventory.Put(KeyOf(object), object);
    if (KeyOf(object).Is(Kind::kScalingPolicy)) policy_objects.push_back(object);
  }
  const policy::PolicySet policies(policy_objects);
  const Settings settings{
      .catalog = triggers::ScalerCatalog::BuiltIn(), .policies = policies, .now = {}, .keda = {running}};
  Auditor auditor(settings, inventory,
                  [](std::span<const inventory::Read> reads, inventory::ClusterView& view) {
                    for (const inventory::Read& read : reads) view.MarkUnreadable(read);
                  });
  const ObjectKey key = KeyOf(objects.back());
  return upgrade ? auditor.JudgeUpgrade(key, objects.back(), *upgrade) : auditor.Judge(key, objects.back());
}

Lines Audit(const std::string& documents, std::optional<KedaRelease> upgrade = std::nullopt) {
  Lines lines;
  for (const Finding& finding : Findings(documents, upgrade))
    lines.push_back(fmt::format("{} {}", Name(finding.severity), finding.field.ToString()));
  return lines;
}

TEST(Audit, GivesAStoredObjectNoDefaults) {
  EXPECT_EQ(
      Audit("{kind: ScalingPolicy, spec: {limits: {maxReplicas: 50}, defaults: {maxReplicas: 20}}}\n---\n"
            "{kind: ScaledObject, spec: {maxReplicaCount: null}}"),
      Lines{"deny spec.maxReplicaCount"});
}

TEST(Audit, ListsOnlyWhatAnUpgradeWouldBreak) {
  const std::string scaler =
      "kind: ScaledObject\nspec:\n  minReplicaCount: 9\n  maxReplicaCount: 2\n"
      "  triggers: [{type: cpu, metadata: {type: Utilization, value: '70'}}]";
  EXPECT_EQ(Audit(scaler), (Lines{"deny spec.minReplicaCount", "warn spec.triggers[0].metadata.type"}));
  EXPECT_EQ(Audit(scaler, KedaRelease::k2_20), Lines{"deny spec.triggers[0].metadata.type"});
  EXPECT_EQ(Audit("kind: ScaledObject", KedaRelease::k2_20), Lines{});
}

// `<rule> <last key>` for each finding of an audit for `to`.
Lines Upgrade(const std::string& documents, KedaRelease from, KedaRelease to) {
  Lines lines;
  for (const Finding& finding : Findings(documents, to, from))
    lines.push_back(
        fmt::format("{} {}", finding.rule->id, std::get<std::string>(finding.field.steps.back())));
  return lines;
}

std::string WithTrigger(const std::string& type, const std::string& metadata) {
  return "kind: ScaledObject\nspec: {triggers: [{type: " + type + ", metadata: {" + metadata + "}}]}";
}

using enum KedaRelease;

TEST(UpgradeAudit, ListsSettingsThatWillTakeEffect) {
  const Rule& rule = *validation::kUpgradeRules.rules.front();
  EXPECT_EQ(Upgrade(std::string(rule.bad), k2_17, k2_20),
            Lines{"changes-on-upgrade autoscaling.keda.sh/paused-scale-out"});
  EXPECT_EQ(Upgrade(std::string(rule.bad), k2_14, k2_17), Lines{});
  EXPECT_EQ(Upgrade(std::string(rule.good), k2_17, k2_20), Lines{});

  const std::string kafka = "bootstrapServers: 'k.n:9092', consumerGroup: g, topic: t, ";
  EXPECT_EQ(Upgrade(WithTrigger("kafka", kafka + "ensureEvenDistributionOfPartitions: 'true'"), k2_17, k2_18),
            Lines{"changes-on-upgrade ensureEvenDistributionOfPartitions"});
  EXPECT_EQ(Upgrade(WithTrigger("kafka", kafka + "lagTreshold: '5'"), k2_17, k2_21), Lines{});
  EXPECT_EQ(Upgrade("kind: ScaledJob\nspec: {scalingStrategy: {strategy: eager}}", k2_14, k2_15),
            Lines{"changes-on-upgrade strategy"});
  EXPECT_EQ(Upgrade("kind: ScaledObject\nspec:\n  fallback: {failureThreshold: 3, replicas: 2}\n"
                    "  triggers: [{type: kafka, metricType: Value, metadata: {" +
                        kafka + "}}]",
                    k2_17, k2_18),
            Lines{"changes-on-upgrade metricType"});
}

TEST(UpgradeAudit, ListsKeysThatWillBeIgnoredOrRefused) {
  EXPECT_EQ(
      Upgrade(WithTrigger("pulsar", "adminURL: 'http://p.n', topic: t, subscription: s, msgBacklog: '5'"),
              k2_15, k2_16),
      Lines{"trigger-key-ignored msgBacklog"});
  EXPECT_EQ(Upgrade(WithTrigger("temporal", "endpoint: 't.n:7233', taskQueue: q, buildId: b"), k2_20, k2_21),
            Lines{"trigger-key-removed buildId"});
  EXPECT_EQ(Upgrade(WithTrigger("stan",
                                "natsServerMonitoringEndpoint: s.n, queueGroup: g, durableName: d, "
                                "subject: s, lagTreshold: '5'"),
                    k2_18, k2_19),
            Lines{"unknown-scaler type"});
}

TEST(UpgradeAudit, ListsDefaultsThatWillChange) {
  const std::string pool = "organizationURLFromEnv: URL, personalAccessTokenFromEnv: PAT, poolName: linux";
  const auto upgrade = [&](const std::string& more, KedaRelease from, KedaRelease to) {
    return Upgrade(WithTrigger("azure-pipelines", pool + more), from, to);
  };
  const Lines changed = {"changes-on-upgrade scaleOnInFlight"};
  EXPECT_EQ(upgrade("", k2_20, k2_21), changed);
  EXPECT_EQ(upgrade("", k2_19, k2_20), changed);
  EXPECT_EQ(upgrade("", k2_19, k2_21), Lines{});
  EXPECT_EQ(upgrade(", scaleOnInFlight: 'false'", k2_20, k2_21), Lines{});
  EXPECT_EQ(upgrade(", scaleOnInFlight: 'true'", k2_20, k2_21), changed);
}

TEST(UpgradeAudit, ListsTokensThatWillNeedAnAudience) {
  const auto vault = [](const std::string& more) {
    return "kind: TriggerAuthentication\nspec: {hashiCorpVault: {address: 'https://v.n', mount: m, role: r, "
           "secrets: [{parameter: a, path: b, key: c}], authentication: " +
           more + "}}";
  };
  const std::pair<std::string, Lines> cases[] = {
      {vault("kubernetes"), {"changes-on-upgrade authentication"}},
      {vault("kubernetes, credential: {serviceAccountName: keda}"),
       {"changes-on-upgrade serviceAccountName"}},
      {vault("kubernetes, credential: {serviceAccount: /vault/token}"),
       {"changes-on-upgrade serviceAccount"}},
      {vault("kubernetes, credential: {serviceAccount: /var/run/secrets/kubernetes.io/serviceaccount/token}"),
       {"token-audience serviceAccount"}},
      {vault("token"), {}},
      {"kind: ClusterTriggerAuthentication\n"
       "spec: {boundServiceAccountToken: [{parameter: token, serviceAccountName: keda}]}",
       {"changes-on-upgrade serviceAccountName"}},
  };
  for (const auto& [object, expected] : cases) {
    EXPECT_EQ(Upgrade(object, k2_20, k2_21), expected) << object;
    EXPECT_EQ(Upgrade(object, k2_19, k2_20), Lines{}) << object;
  }
}

}  // namespace
}  // namespace scalegate::admission
