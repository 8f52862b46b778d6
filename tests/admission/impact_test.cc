#include "admission/impact.h"

#include <gtest/gtest.h>

#include "admission/messages.h"
#include "admission/read_loop.h"
#include "policy/policy_set.h"
#include "tests/support/scenario.h"
#include "validation/triggers/catalog/catalog.h"
#include "validation/workload/deletion.h"

namespace scalegate::admission {
namespace {

struct Impact {
  std::vector<std::string> warnings;
  size_t reads = 0;
};

// The last document of `state` is changed by a merge patch, or deleted if that is "null".
Impact Change(const std::string& state, std::string_view patch) {
  const std::vector<Value> objects = OverBase("kind: Namespace\n---\nkind: Deployment\n---\n" + state);
  std::map<ObjectKey, Value> stored;
  std::vector<Value> policy_objects;
  inventory::Inventory inventory;
  for (const Value& object : objects) {
    inventory.Put(KeyOf(object), stored[KeyOf(object)] = object);
    if (KeyOf(object).Is(Kind::kScalingPolicy)) policy_objects.push_back(object);
  }
  const ObjectKey key = KeyOf(objects.back());
  const Value changed = patch == "null" ? Value() : MergePatch(objects.back(), Yaml(patch));
  const policy::PolicySet policies(policy_objects);
  const Settings settings{triggers::ScalerCatalog::BuiltIn(), policies, {}};
  inventory::ClusterView view(inventory, inventory::ClusterView::Coverage::kCluster);

  Impact impact;
  Verdict verdict;
  ReadLoop([&] {
    verdict = AssessImpact({FindKind(key.group, key.kind).value(), key.ns, changed, objects.back()}, settings,
                           view);
    return verdict.reads;
  }).Run([&](const ReadLoop::Reads& reads) {
    for (const inventory::Read& read : reads) {
      ++impact.reads;
      const Value& object = stored[read.key];
      std::vector<inventory::Summary> summaries;
      const auto summary = object.is_object() ? inventory::Summarize(read.key, object) : std::nullopt;
      if (summary) summaries.push_back(*summary);
      view.Refresh(read, std::move(summaries), object);
    }
  });
  EXPECT_TRUE(verdict.allowed());
  impact.warnings = WarningMessages(verdict);
  return impact;
}

void ExpectOneWarning(const Impact& impact, std::initializer_list<std::string_view> phrases) {
  ASSERT_EQ(impact.warnings.size(), 1U) << testing::PrintToString(impact.warnings);
  for (const std::string_view phrase : phrases)
    EXPECT_NE(impact.warnings[0].find(phrase), std::string::npos) << impact.warnings[0];
}

std::string Containers(const std::string& list) {
  return "{spec: {template: {spec: {containers: [" + list + "]}}}}";
}

const std::string kByCpu = R"(kind: ScaledObject
metadata: {name: by-cpu}
spec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: "70"}}]}
---
)";
const std::string kApp = "{name: app, resources: {requests: {cpu: 500m, memory: 128Mi}}}";
const std::string kWithCredentials = R"(kind: ScaledJob
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data:9092", consumerGroup: g, topic: t, sasl: plaintext}
      authenticationRef: {name: orders}
---
kind: TriggerAuthentication
spec: {secretTargetRef: [{parameter: username, name: s, key: u}, {parameter: password, name: s, key: p}]})";

TEST(Impact, NamesTheScalerAndTheContainerThatLacksARequest) {
  ExpectOneWarning(Change(kByCpu + "kind: Deployment", Containers(kApp + ", {name: proxy}")),
                   {"spec.template.spec.containers[1]", "ScaledObject \"by-cpu\"", "[missing-request]"});
}

TEST(Impact, FollowsARenamedVariableOrContainer) {
  const std::string state = R"(kind: ScaledObject
spec:
  scaleTargetRef: {envSourceContainerName: app}
  triggers: [{type: kafka, metadata: {bootstrapServersFromEnv: BROKERS, consumerGroup: g, topic: t}}]
---
kind: Deployment
spec: {template: {spec: {containers: [{name: app, env: [{name: BROKERS, value: a}]}]}}})";
  ExpectOneWarning(Change(state, Containers("{name: app, env: [{name: KAFKA, value: a}]}")),
                   {"[undefined-variable]"});
  ExpectOneWarning(Change(state, Containers("{name: main, env: [{name: BROKERS, value: a}]}")),
                   {"[unknown-container]"});
  EXPECT_TRUE(Change(state, Containers("{name: app, env: [{name: BROKERS, value: b}]}")).warnings.empty());
}

TEST(Impact, WarnsOfSettingReplicasAndOfResettingThem) {
  ExpectOneWarning(Change(kByCpu + "kind: Deployment\nspec: {replicas: 7}", "{spec: {replicas: 2}}"),
                   {"[replicas-pinned]"});
  EXPECT_TRUE(Change("kind: HorizontalPodAutoscaler\n---\nkind: Deployment\nspec: {replicas: 0}",
                     "{spec: {replicas: 1}}")
                  .warnings.empty());
  const std::string pinned = R"(kind: Deployment
metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"replicas":2}}'}}
spec: {replicas: 7})";
  EXPECT_TRUE(Change(kByCpu + pinned, "{metadata: {annotations: null}}").warnings.empty());
  ExpectOneWarning(Change(kByCpu + pinned, "{metadata: {annotations: null}, spec: {replicas: 1}}"),
                   {"spec.replicas: this takes 7 replicas to 1", "--replicas=7", "set-last-applied"});
  // Helm 3 leaves no record of what it applied.
  ExpectOneWarning(Change(kByCpu + "kind: Deployment\nspec: {replicas: 7}", "{spec: {replicas: 1}}"),
                   {"takes 7 replicas to 1"});
}

TEST(Impact, WarnsOfDeletingAScaledObjectThatAdoptedItsHpa) {
  const std::string adopting(validation::kDeletesAdoptedHpa.bad);
  ExpectOneWarning(Change(adopting, "null"), {"--cascade=orphan", "[deletes-adopted-hpa]"});
  EXPECT_TRUE(
      Change("kind: ScalingPolicy\nspec: {rules: {deletes-adopted-hpa: Ignore}}\n---\n" + adopting, "null")
          .warnings.empty());
  const Impact ordinary = Change(std::string(validation::kDeletesAdoptedHpa.good), "null");
  EXPECT_TRUE(ordinary.warnings.empty());
  EXPECT_EQ(ordinary.reads, 0U);
}

TEST(Impact, KnowsAnAdoptedHpaByItsAgeOnceTheAnnotationIsGone) {
  const auto delete_with_hpa_of = [](const std::string& year) {
    return Change(R"(kind: HorizontalPodAutoscaler
metadata:
  ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: orders, controller: true}]
  creationTimestamp: ")" +
                      year + R"(-01-01T00:00:00Z"
---
kind: ScaledObject
metadata: {creationTimestamp: "2025-01-01T00:00:00Z"}
spec: {advanced: {horizontalPodAutoscalerConfig: {name: orders}}})",
                  "null");
  };
  ExpectOneWarning(delete_with_hpa_of("2024"), {"[deletes-adopted-hpa]"});
  EXPECT_TRUE(delete_with_hpa_of("2025").warnings.empty());
}

TEST(Impact, FollowsAnEditedOrDeletedAuthentication) {
  ExpectOneWarning(Change(kWithCredentials, "null"), {"ScaledJob \"orders\"", "[authentication-not-found]"});
  ExpectOneWarning(
      Change(kWithCredentials, "{spec: {secretTargetRef: [{parameter: username, name: s, key: u}]}}"),
      {"password", "[authentication-mismatch]"});
}

TEST(Impact, SaysNothingOfAFaultThatWasThere) {
  const std::string state =
      kByCpu + "kind: Deployment\nspec: {template: {spec: {containers: [{name: app}]}}}";
  const Impact impact = Change(state, Containers("{name: app, env: [{name: A, value: b}]}"));
  EXPECT_GT(impact.reads, 0U);
  EXPECT_TRUE(impact.warnings.empty());
}

TEST(Impact, APolicyCanSilenceARuleButNotMakeItDeny) {
  const auto under = [](const std::string& action) {
    return Change("kind: ScalingPolicy\nspec: {rules: {missing-request: " + action + "}}\n---\n" + kByCpu +
                      "kind: Deployment",
                  Containers("{name: app}"));
  };
  ExpectOneWarning(under("Deny"), {"[missing-request]"});
  EXPECT_TRUE(under("Ignore").warnings.empty());
}

TEST(Impact, ReadsNothingWithoutAScalerOrForANewImage) {
  EXPECT_EQ(Change("kind: Deployment", Containers("{name: app}")).reads, 0U);
  EXPECT_EQ(Change("kind: TriggerAuthentication", "null").reads, 0U);
  EXPECT_EQ(Change(kByCpu + "kind: Deployment", Containers(kApp)).reads, 0U);
}

}  // namespace
}  // namespace scalegate::admission
