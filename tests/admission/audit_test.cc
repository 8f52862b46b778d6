#include "admission/audit.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "policy/policy_set.h"
#include "tests/support/scenario.h"
#include "validation/keda/readiness.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::admission {
namespace {

using Lines = std::vector<std::string>;

// Audits the last document on KEDA 2.17, in a cluster that also holds base.yaml's Deployment.
std::vector<Finding> Findings(const std::string& documents,
                              std::optional<KedaRelease> upgrade = std::nullopt) {
  const std::vector<Value> objects = OverBase("kind: Deployment\n---\n" + documents);
  inventory::Inventory inventory;
  std::vector<Value> policy_objects;
  for (const Value& object : objects) {
    inventory.Put(KeyOf(object), object);
    if (KeyOf(object).Is(Kind::kScalingPolicy)) policy_objects.push_back(object);
  }
  const policy::PolicySet policies(policy_objects);
  const Settings settings{.catalog = triggers::ScalerCatalog::BuiltIn(),
                          .policies = policies,
                          .now = {},
                          .keda = {KedaRelease::k2_17}};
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

TEST(Audit, ReportsWhatKedaMarksNotReady) {
  const Rule& rule = *validation::kReadinessRules.rules.front();
  EXPECT_EQ(Audit(std::string(rule.bad)), Lines{"warn status.conditions"});
  EXPECT_EQ(Audit(std::string(rule.good)), Lines{});
  EXPECT_EQ(AdmitExample(rule.bad).Text(), "");

  const auto says = [](const std::string& conditions, const std::string& kind = "ScaledObject") {
    const auto findings = Findings("kind: " + kind + "\nstatus: {conditions: [" + conditions + "]}");
    return findings.empty() ? "" : findings.back().message;
  };
  EXPECT_EQ(says("{type: Ready, status: 'False', reason: TriggerError, message: no broker}", "ScaledJob"),
            "KEDA marks it not Ready (TriggerError): no broker");
  EXPECT_EQ(says("{type: Ready, status: Unknown, reason: PartialTriggerError}"),
            "KEDA marks it not Ready (PartialTriggerError)");
  EXPECT_EQ(says("{type: Ready, status: 'False', reason: Failed, message: 'dial amqp://a:hunter2@mq'}"),
            "KEDA marks it not Ready (Failed): dial ...");
  EXPECT_EQ(says("{type: Ready, status: Unknown}, {type: Active, status: 'False'}"), "");
  EXPECT_EQ(says("{type: Ready, status: 'False'}, {type: Ready, status: 'True'}", "HTTPScaledObject"), "");
}

}  // namespace
}  // namespace scalegate::admission
