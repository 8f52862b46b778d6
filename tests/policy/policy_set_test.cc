#include "policy/policy_set.h"

#include <random>

#include <fmt/core.h>

#include "tests/support/findings.h"

namespace scalegate::policy {
namespace {

constexpr std::string_view kOverCap = "deny max-replicas spec.maxReplicaCount";

std::string Cap(std::string_view more = "", std::string_view name = "p") {
  return Policy(fmt::format("limits: {{maxReplicas: 5}}, {}", more), name);
}

TEST(PolicyLimits, CapEveryKindOfScaler) {
  ExpectCases({
      {Cap() + Scaled(), kOverCap, "10 is above the limit of 5 replicas"},
      {Cap() + Scaled("maxReplicaCount: 5"), ""},
      {Cap() + Scaled("maxReplicaCount: null"), kOverCap, "the implicit 100"},
      {Cap() + Scaled("maxReplicaCount: 5", "annotations: {autoscaling.keda.sh/paused-replicas: '6'}"),
       "deny max-replicas metadata.annotations[autoscaling.keda.sh/paused-replicas]"},
      {Cap() + Document("ScaledJob"), kOverCap},
      {Cap() + Document("HTTPScaledObject"), "deny max-replicas spec.replicas.max"},
      {Cap() + Document("HTTPScaledObject", "",
                        "annotations: {httpscaledobject.keda.sh/skip-scaledobject-creation: 'true'}"),
       ""},
      {Cap() + Document("HorizontalPodAutoscaler"), "deny max-replicas spec.maxReplicas"},
      {Cap() + Document("Function", "scale: {max: 6}"), "deny max-replicas spec.scale.max"},
      {Cap() + Document("Function"), ""},
      {Cap() + Document("Function", "scale: {min: 8}"), "deny max-replicas spec.scale.max",
       "set it and spec.scale.min to 5 or less"},
      {Cap() + Document("Function", "deployer: knative"), "deny max-replicas spec.scale.max", "no maximum"},
      {Cap() + Document("Function", "deployer: raw"), ""},
      {Cap() + Document("TriggerAuthentication"), ""},
  });
}

TEST(PolicyLimits, BoundPollingTriggersAndCredentials) {
  const std::string slow = Policy("limits: {minPollingInterval: 60}");
  const std::string kafka = Policy("limits: {triggerTypes: [kafka]}");
  const std::string shared = Policy("limits: {clusterAuthentications: [shared]}");
  const auto authenticated = [](std::string_view reference) {
    return Scaled(fmt::format("triggers: [{{type: kafka, authenticationRef: {{{}}}}}]", reference));
  };
  const std::string add_on = Scaled(
      "pollingInterval: 15, triggers: [{type: external-push, metadata: {scalerAddress: "
      "'keda-add-ons-http-external-scaler.keda:9090'}}]",
      "ownerReferences: [{apiVersion: http.keda.sh/v1alpha1, kind: HTTPScaledObject, name: orders, "
      "controller: true}]");
  ExpectCases({
      {slow + Scaled(), ""},
      {slow + Scaled("pollingInterval: 59"), "deny min-polling-interval spec.pollingInterval"},
      {slow + Scaled("minReplicaCount: 0"), "deny min-polling-interval spec.pollingInterval",
       "the implicit 30"},
      {slow + Scaled("pollingInterval: 60"), ""},
      {slow + Document("Function"), ""},
      {slow + Document("Function", "scale: {min: 0, keda: {triggers: [{type: kafka}]}}"),
       "deny min-polling-interval spec.scale.keda.pollingInterval"},
      {slow + Document("HorizontalPodAutoscaler"), ""},
      {kafka + Scaled(), ""},
      {kafka + Scaled("triggers: [{type: kafka}, {type: cron}]"), "deny trigger-types spec.triggers[1].type"},
      {kafka + Document("Function"), "deny trigger-types spec.scale.keda.triggers[0].type", R"("http")"},
      {kafka + Document("HorizontalPodAutoscaler"), "deny trigger-types spec.metrics", R"("cpu")"},
      {kafka + Document("HorizontalPodAutoscaler", "metrics: [{type: Resource, resource: {name: memory}}]"),
       "deny trigger-types spec.metrics[0].resource.name"},
      {Policy("limits: {triggerTypes: []}") + Scaled(), "deny trigger-types spec.triggers[0].type"},
      {Policy("limits: {triggerTypes: [http], minPollingInterval: 60}") + Document("HTTPScaledObject") +
           add_on,
       ""},
      {shared + authenticated("kind: ClusterTriggerAuthentication, name: billing"),
       "deny cluster-authentications spec.triggers[0].authenticationRef.name", R"(use "shared")"},
      {shared + authenticated("kind: ClusterTriggerAuthentication, name: shared"), ""},
      {shared + authenticated("name: billing"), ""},
  });
}

TEST(PolicyLimits, NamespaceBudgetCountsEachWorkloadOnce) {
  const std::string budget = Policy("limits: {namespaceReplicas: 25}") + Document("ScaledJob");
  const auto at = [](int max) { return Scaled(fmt::format("maxReplicaCount: {}", max)); };
  constexpr std::string_view kDenied = "deny namespace-replicas spec.maxReplicaCount";
  constexpr std::string_view kWarned = "warn namespace-replicas spec.maxReplicaCount";
  ExpectCases({
      {budget + at(15), ""},
      {budget + at(16), kDenied, "set it to 15 or less"},
      {budget + Scaled("maxReplicaCount: null"), kDenied, "the implicit 100 brings"},
      {budget + Document("HorizontalPodAutoscaler", "maxReplicas: 16",
                         "annotations: {validations.keda.sh/hpa-ownership: 'false'}"),
       "deny namespace-replicas spec.maxReplicas"},
      {budget + at(10) + at(15), ""},
      {budget + at(10) + at(16), kDenied},
      {budget + at(40) + at(30), kWarned},
      {budget + at(40) + Scaled("maxReplicaCount: 40, minReplicaCount: 2"), kWarned},
      {budget + at(40) + at(41), kDenied},
      {budget + Document("ScaledJob", "maxReplicaCount: 99", "namespace: other") + at(15), ""},
      {budget + at(15) +
           Scaled("maxReplicaCount: 15", "name: renamed, annotations: {scalegate.dev/replaces: orders}"),
       ""},
      {budget + at(15) + Scaled("maxReplicaCount: 15, scaleTargetRef: {name: other}"), ""},
  });
}

TEST(PolicyLimits, AdmittedWritesNeverTakeANamespacePastItsBudget) {
  std::mt19937 random(6);
  std::map<std::string, int> stored;
  for (int step = 0; step < 60; ++step) {
    const auto job = [](const std::string& name, int max) {
      return Document("ScaledJob", fmt::format("maxReplicaCount: {}", max), "name: " + name);
    };
    const std::string name = fmt::format("job-{}", random() % 5);
    const int max = 1 + static_cast<int>(random() % 20);
    std::string documents = Policy("limits: {namespaceReplicas: 40}");
    int total = max;
    for (const auto& [other, other_max] : stored) {
      documents += job(other, other_max);
      if (other != name) total += other_max;
    }
    ASSERT_EQ(AdmitExample(documents + job(name, max)).verdict.allowed(), total <= 40)
        << documents << name << max;
    if (total <= 40) stored[name] = max;
  }
}

TEST(PolicySelectors, ChooseObjectsAndNamespaces) {
  const std::string tier = "{kind: Namespace, metadata: {labels: {tier: shared}}}\n---\n";
  const auto where = [&](std::string_view expression) {
    return tier + Cap(fmt::format("namespaceSelector: {{matchExpressions: [{{{}}}]}}", expression)) +
           Scaled();
  };
  ExpectCases({
      {tier + Cap("namespaceSelector: {matchLabels: {tier: shared}}") + Scaled(), kOverCap},
      {Cap("namespaceSelector: {matchLabels: {tier: shared}}") + Scaled(), ""},
      {where("key: tier, operator: In, values: [a, shared]"), kOverCap},
      {where("key: tier, operator: NotIn, values: [shared]"), ""},
      {where("key: team, operator: NotIn, values: [a]"), kOverCap},
      {where("key: tier, operator: Exists"), kOverCap},
      {where("key: tier, operator: DoesNotExist"), ""},
      {Cap("objectSelector: {matchLabels: {a: b, c: ''}}") + Scaled("", "labels: {a: b, c: ''}"), kOverCap},
      {Cap("objectSelector: {matchLabels: {a: b, c: ''}}") + Scaled("", "labels: {a: b}"), ""},
      // Of a namespace that is not at hand, only the name is known.
      {Cap("namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: x}}") + Scaled("", "namespace: x"),
       kOverCap},
      {Cap("namespaceSelector: {matchExpressions: [{key: a, operator: DoesNotExist}]}") +
           Scaled("", "namespace: x"),
       ""},
  });
}

TEST(PolicyActions, EveryPolicyAppliesItsOwn) {
  ExpectCases({
      {Cap("action: Warn", "gentle") + Scaled(), "warn max-replicas spec.maxReplicaCount", "gentle"},
      {Cap("action: Audit") + Scaled(), "audit max-replicas spec.maxReplicaCount"},
      {Cap("rules: {max-replicas: Ignore}") + Scaled(), ""},
      {Cap() + Policy("rules: {max-replicas: Ignore}", "q") + Scaled(), kOverCap},
      {Cap() + Scaled() + Scaled("minReplicaCount: 2"), "warn max-replicas spec.maxReplicaCount"},
      {Cap() + Scaled() + Scaled("maxReplicaCount: 11"), kOverCap},
  });
  EXPECT_EQ(AdmitExample(Cap("action: Audit") + Scaled()).Decision(), "allow");
}

TEST(PolicyActions, TheStrictestSeverityWins) {
  const std::string quota = Document("ResourceQuota", "hard: {pods: 3}");
  const auto asks = [](std::string_view name, std::string_view action, std::string_view more = "") {
    return Policy(fmt::format("rules: {{max-exceeds-quota: {}}}, {}", action, more), name);
  };
  constexpr std::string_view kExempt = "exemptions: [{name: orders}]";
  constexpr std::string_view kWarned = "warn max-exceeds-quota spec.maxReplicaCount";
  constexpr std::string_view kDenied = "deny max-exceeds-quota spec.maxReplicaCount";
  ExpectCases({
      {quota + asks("a", "Ignore") + Policy("", "silent") + Scaled(), ""},
      {quota + asks("a", "Ignore") + asks("b", "Audit") + Scaled(),
       "audit max-exceeds-quota spec.maxReplicaCount"},
      {quota + asks("a", "Ignore") + asks("b", "Warn") + Scaled(), kWarned},
      {quota + asks("strict", "Deny") + asks("z", "Ignore") + Scaled(), kDenied, "strict"},
      {quota + asks("a", "Deny", kExempt) + Scaled(), kWarned},
      {quota + asks("a", "Deny", kExempt) + asks("b", "Deny") + Scaled(), kDenied},
      {quota + asks("a", "Ignore", kExempt) + Scaled(), ""},
  });
  const std::string broken = Scaled("minReplicaCount: 11");
  const std::string_view rule = AdmitExample(broken).verdict.findings.at(0).rule->id;
  EXPECT_EQ(AdmitExample(Policy(fmt::format("rules: {{{}: Warn}}", rule)) + broken).Decision(), "warn");
  EXPECT_EQ(AdmitExample(Policy(kExempt) + broken).Decision(), "deny");
}

TEST(PolicyExemptions, LiftOnlyWhatTheyNameUntilTheyExpire) {
  const auto exempt = [](std::string_view fields) {
    return Cap(fmt::format("exemptions: [{{{}}}]", fields));
  };
  ExpectCases({
      {exempt("namespace: shop, kind: ScaledObject, name: orders, rules: [max-replicas]") + Scaled(), ""},
      {exempt("namespace: other") + Scaled(), kOverCap},
      {exempt("kind: ScaledJob") + Scaled(), kOverCap},
      {exempt("name: other") + Scaled(), kOverCap},
      {exempt("rules: [trigger-types]") + Scaled(), kOverCap},
      {exempt("expires: '9999-12-31T23:59:59Z'") + Scaled(), ""},
      {exempt("expires: '2001-01-01T00:00:00+02:00'") + Scaled(), kOverCap, "expired at 2001-01-01"},
      {exempt("name: orders") + Cap("", "other") + Scaled(), kOverCap, "other"},
  });
}

TEST(PolicyExemptions, CoverWhatIsMadeFromAnExemptObject) {
  const std::string policy = Cap("exemptions: [{kind: Function, name: orders}]");
  const std::string function = Document("Function", "scale: {max: 10}");
  const std::string owned =
      "ownerReferences: [{apiVersion: http.keda.sh/v1alpha1, kind: HTTPScaledObject, name: orders, "
      "controller: true}]";
  ExpectCases({
      {policy + function + Document("HTTPScaledObject"), ""},
      {policy + function + Scaled("", "name: orders-kafka"), ""},
      {policy + Scaled("", "name: orders-kafka"), kOverCap},
      {policy + function + Scaled("", "name: rival"), kOverCap},
      {Cap("exemptions: [{kind: HTTPScaledObject}]") + Document("HTTPScaledObject") + Scaled("", owned), ""},
      {Cap("exemptions: [{kind: HTTPScaledObject}]") + Document("HTTPScaledObject") + function,
       "deny max-replicas spec.scale.max"},
  });
}

TEST(PolicyDefaults, ReachKnativeOnlyWhereNoLimitWouldBeDenied) {
  const auto stored = [](const std::string& policy) {
    const AdmissionResult outcome = AdmitExample(policy + Document("Function", "deployer: knative"));
    EXPECT_EQ(outcome.Decision(), "allow") << outcome.Text();
    return outcome.stored["spec"]["scale"]["max"].integer();
  };
  EXPECT_EQ(stored(Cap("defaults: {maxReplicas: 4}")), 4);
  EXPECT_EQ(stored(Policy("defaults: {maxReplicas: 4}")), std::nullopt);
}

TEST(PolicyDefaults, ComeFromTheFirstPolicyByNameAndKeepEveryLimit) {
  const auto stored = [](const std::string& policies, std::string_view field) {
    const AdmissionResult outcome =
        AdmitExample(policies + Scaled("maxReplicaCount: null, minReplicaCount: 0"));
    EXPECT_EQ(outcome.Decision(), "allow") << outcome.Text();
    return outcome.stored["spec"][field].integer();
  };
  const std::string two = Policy("defaults: {maxReplicas: 7, cooldownPeriod: 60}", "b") +
                          Policy("defaults: {maxReplicas: 9, pollingInterval: 5}", "a");
  EXPECT_EQ(stored(two, "maxReplicaCount"), 9);
  EXPECT_EQ(stored(two, "cooldownPeriod"), 60);
  EXPECT_EQ(stored(two, "pollingInterval"), 5);
  EXPECT_EQ(stored(two + Cap(), "maxReplicaCount"), 5);
  EXPECT_EQ(stored(two + Cap("action: Audit"), "maxReplicaCount"), 9);
  EXPECT_EQ(stored(two + Policy("limits: {minPollingInterval: 20}"), "pollingInterval"), 20);
}

TEST(PolicyDefinitions, AreJudgedWhenApplied) {
  const auto selecting = [](std::string_view expression) {
    return Policy(fmt::format("objectSelector: {{matchExpressions: [{{{}}}]}}", expression));
  };
  ExpectCases({
      {Policy("action: deny"), "deny policy-value spec.action", R"(did you mean "Deny"?)"},
      {Policy("action: Ignore"), "deny policy-value spec.action"},
      {Policy("limits: {maxReplicas: -1, namespaceReplicas: 4294967296}"),
       "deny policy-value spec.limits.maxReplicas; deny policy-value spec.limits.namespaceReplicas"},
      {Policy("limits: {triggerTypes: [http, pods, kafak]}"),
       "warn policy-no-effect spec.limits.triggerTypes[2]", R"(did you mean "kafka"?)"},
      {Policy("limits: {minPollingInterval: 10}, defaults: {pollingInterval: 9}"),
       "deny policy-default-breaks-limit spec.defaults.pollingInterval"},
      {Policy("limits: {namespaceReplicas: 10}, defaults: {maxReplicas: 11}"),
       "deny policy-default-breaks-limit spec.defaults.maxReplicas"},
      {Cap("defaults: {maxReplicas: 5}"), ""},
      {Policy("objectSelector: {matchLabels: {a: 'b c'}}"),
       "deny policy-selector spec.objectSelector.matchLabels.a"},
      {selecting("key: a, operator: In"),
       "deny policy-selector spec.objectSelector.matchExpressions[0].values"},
      {selecting("key: a, operator: Exists, values: [b]"),
       "deny policy-selector spec.objectSelector.matchExpressions[0].values"},
      {selecting("operator: Exists"), "deny policy-selector spec.objectSelector.matchExpressions[0].key"},
      {Policy("exemptions: [{rules: [max-replica]}]"), "deny policy-unknown-rule spec.exemptions[0].rules[0]",
       R"(did you mean "max-replicas"?)"},
      {Policy("exemptions: [{rules: []}]"), "deny policy-value spec.exemptions[0].rules"},
      {Policy("exemptions: [{name: 'orders-*'}]"), "deny policy-value spec.exemptions[0].name"},
      {Policy("exemptions: [{expires: '2030-02-30T00:00:00Z'}]"),
       "deny policy-value spec.exemptions[0].expires"},
      {Policy("validations: [{name: a, expression: 'true'}, {name: a, expression: 'true'}]"),
       "deny policy-value spec.validations[1].name"},
      {Policy("validations: [{name: a}], exemptions: [{rules: [a]}]"),
       "deny policy-expression spec.validations[0].expression"},
  });
}

TEST(PolicySet, SkipsAnInvalidPolicyAndBlocksNoRepair) {
  const std::string invalid = Cap("action: Block", "invalid");
  const PolicySet set(OverBase(invalid + Cap()));
  EXPECT_EQ(set.size(), 1);
  ASSERT_EQ(set.skipped().size(), 1);
  EXPECT_EQ(set.skipped()[0].name, "invalid");
  EXPECT_TRUE(set.skipped()[0].reason.starts_with("spec.action: "));
  for (const char* mistyped :
       {"limits: {maxReplicas: '4'}", "limits: {triggerTypes: a}", "exemptions: [a]", "rules: []"}) {
    EXPECT_EQ(PolicySet(OverBase(Policy(mistyped))).size(), 0) << mistyped;
  }

  const std::string hostile =
      Policy("validations: [{name: never, expression: 'false'}], rules: {policy-value: Ignore}");
  ExpectCases({
      {invalid + Scaled(), ""},
      {invalid + Cap("action: Deny", "invalid"), ""},
      {hostile + Cap(), ""},
      {hostile + invalid, "deny policy-value spec.action"},
  });
}

}  // namespace
}  // namespace scalegate::policy
