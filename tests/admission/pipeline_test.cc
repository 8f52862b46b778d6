#include "admission/pipeline.h"

#include <algorithm>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "admission/messages.h"
#include "admission/read_loop.h"
#include "policy/policy_set.h"
#include "tests/support/scenario.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::admission {
namespace {

using Lines = std::vector<std::string>;

constexpr std::string_view kBadCron =
    "{type: cron, metadata: {timezone: Mars, start: 0 8 * * *, end: 0 9 * * *, desiredReplicas: '5'}}";

TEST(ReadLoop, StopsAChainOfReadsThatNeverEnds) {
  int evaluations = 0;
  int rounds = 0;
  ReadLoop([&] {
    return ReadLoop::Reads{{KeyOf(Kind::kDeployment, "shop", std::to_string(++evaluations)), "apps/v1"}};
  }).Run([&](const ReadLoop::Reads&) { ++rounds; });
  EXPECT_EQ(rounds, ReadLoop::kMaxRounds);
  EXPECT_EQ(evaluations, rounds + 1) << "the last round's answers must be used";
}

TEST(Update, AllowsAnUntouchedSpecSilently) {
  const AdmissionResult outcome = AdmitExample(R"(
kind: ScaledObject
spec: {minReplicaCount: 50, advanced: {restoreToOriginalReplicaCount: false}}
---
kind: ScaledObject
metadata: {labels: {team: a}, annotations: {note: hello}}
spec: {minReplicaCount: 50, advanced: {scalingModifiers: {formula: ""}}})");
  EXPECT_EQ(outcome.Text(), "");
  EXPECT_TRUE(outcome.patch.empty());
  EXPECT_FALSE(outcome.verdict.claim);
}

TEST(Update, TellsZeroAndAnEmptyIdentityFromAbsent) {
  EXPECT_EQ(AdmitExample("kind: ScaledObject\nspec: {minReplicaCount: null}\n---\n"
                         "kind: ScaledObject\nspec: {minReplicaCount: null, idleReplicaCount: 0}")
                .Decision(),
            "deny");
  EXPECT_EQ(
      AdmitExample(
          "kind: TriggerAuthentication\nspec: {podIdentity: {provider: azure-workload}}\n---\n"
          "kind: TriggerAuthentication\nspec: {podIdentity: {provider: azure-workload, identityId: ''}}")
          .Decision(),
      "deny");
}

TEST(Update, DeniesOnlyNewFaults) {
  const auto update = [](std::string_view before, std::string_view after) {
    return AdmitExample(
        fmt::format("kind: ScaledObject\nspec: {}\n---\nkind: ScaledObject\nspec: {}", before, after));
  };
  EXPECT_EQ(update("{minReplicaCount: 50}", "{minReplicaCount: 50, pollingInterval: 5}").Brief(),
            Lines{"warn min-above-max spec.minReplicaCount"});
  EXPECT_EQ(update("{minReplicaCount: 50}", "{minReplicaCount: 60}").Decision(), "deny");
  const AdmissionResult copied =
      update(fmt::format("{{triggers: [{}]}}", kBadCron), fmt::format("{{triggers: [{0}, {0}]}}", kBadCron));
  ASSERT_EQ(copied.verdict.findings.size(), 2U) << copied.Text();
  EXPECT_EQ(copied.verdict.findings[0].severity, Severity::kWarn);
  EXPECT_EQ(copied.verdict.findings[1].severity, Severity::kDeny);
}

TEST(Update, LetsADeletionFinish) {
  EXPECT_EQ(AdmitExample("kind: ScaledObject\n---\nkind: ScaledObject\n"
                         "metadata: {deletionTimestamp: '2030-01-01T00:00:00Z'}\nspec: {cooldownPeriod: -1}")
                .Text(),
            "");
}

TEST(Claim, IsAskedForByAResumeAndNotByAPause) {
  const std::string paused =
      "kind: ScaledObject\nmetadata: {annotations: {autoscaling.keda.sh/paused: 'true'}}";
  EXPECT_TRUE(AdmitExample(paused + "\n---\nkind: ScaledObject").verdict.claim);
  EXPECT_FALSE(AdmitExample("kind: ScaledObject\n---\n" + paused).verdict.claim);
}

TEST(Claim, IsAskedForOnlyWhenAnObjectBecomesAScaler) {
  EXPECT_TRUE(AdmitExample("kind: ScaledObject").verdict.claim);
  EXPECT_TRUE(AdmitExample("kind: Function\nspec: {deployer: raw}\n---\nkind: Function").verdict.claim);
  EXPECT_TRUE(AdmitExample("kind: ScaledObject\n---\nkind: ScaledObject\nspec: {scaleTargetRef: {name: b}}")
                  .verdict.claim);
  EXPECT_FALSE(
      AdmitExample("kind: ScaledObject\n---\nkind: ScaledObject\nspec: {maxReplicaCount: 5}").verdict.claim);
  EXPECT_FALSE(AdmitExample("kind: ScaledObject", {.dry_run = true}).verdict.claim);
  EXPECT_FALSE(AdmitExample("kind: ScaledObject\nspec: {minReplicaCount: 50}").verdict.claim);
  EXPECT_FALSE(AdmitExample("kind: ScaledJob").verdict.claim);
  EXPECT_FALSE(AdmitExample("kind: Function\nspec: {deployer: knative}").verdict.claim);
}

class LaggingCache : public testing::Test {
 protected:
  void Cache(std::string_view yaml) {
    for (const Value& object : OverBase(yaml)) inventory_.Put(KeyOf(object), object);
  }

  // Evaluates as the server does, against an API server that holds `truth`. Counts the reads.
  Verdict Review(std::string_view yaml, std::string_view truth, bool warn_only = false) {
    const Value object = OverBase(yaml).at(0);
    const std::vector<Value> stored = OverBase(truth);
    const Settings settings = {triggers::ScalerCatalog::BuiltIn(), policies_, {}, warn_only};
    inventory::ClusterView view(inventory_, inventory::ClusterView::Coverage::kCluster);
    while (true) {
      Verdict verdict = Validate({Kind::kScaledObject, "shop", object}, settings, view);
      if (verdict.reads.empty()) return verdict;
      for (const inventory::Read& read : verdict.reads) {
        ++reads_;
        std::vector<inventory::Summary> found;
        for (const Value& each : stored) {
          ObjectKey key = KeyOf(each);
          if (read.key.name.empty()) key.name.clear();
          if (key == read.key) found.push_back(inventory::Summarize(KeyOf(each), each).value());
        }
        view.Refresh(read, std::move(found));
      }
    }
  }

  inventory::Inventory inventory_;
  policy::PolicySet policies_;
  int reads_ = 0;
};

TEST_F(LaggingCache, ReadsNothingForAnAllowedObject) {
  Cache("kind: Deployment");
  EXPECT_TRUE(Review("kind: ScaledObject", "").findings.empty());
  EXPECT_EQ(reads_, 0);
}

TEST_F(LaggingCache, FindsATargetThatIsNotCachedYet) {
  EXPECT_TRUE(Review("kind: ScaledObject", "kind: Deployment").findings.empty());
  EXPECT_EQ(reads_, 1);
}

TEST_F(LaggingCache, DoesNotDenyForAScalerThatIsGoneOrRetargeted) {
  Cache("kind: Deployment\n---\nkind: HorizontalPodAutoscaler");
  EXPECT_TRUE(Review("kind: ScaledObject", "kind: Deployment").allowed());
  EXPECT_TRUE(
      Review("kind: ScaledObject",
             "kind: Deployment\n---\nkind: HorizontalPodAutoscaler\nspec: {scaleTargetRef: {name: b}}")
          .allowed());
  EXPECT_FALSE(
      Review("kind: ScaledObject", "kind: Deployment\n---\nkind: HorizontalPodAutoscaler").allowed());
}

TEST_F(LaggingCache, LetsTheHttpAddOnLearnThatItsScaledObjectExists) {
  const std::string owned =
      "kind: ScaledObject\nmetadata: {ownerReferences: [{apiVersion: http.keda.sh/v1alpha1, kind: "
      "HTTPScaledObject, name: orders, controller: true}]}";
  const std::string rival =
      "kind: Deployment\n---\nkind: HTTPScaledObject\n---\nkind: HorizontalPodAutoscaler";
  Cache(rival + "\n---\n" + owned);
  EXPECT_TRUE(Review(owned, rival + "\n---\n" + owned).allowed());
  EXPECT_FALSE(Review(owned, rival).allowed());
}

TEST_F(LaggingCache, DoesNotDenyForARequestThatWasJustAdded) {
  constexpr std::string_view kBare =
      "kind: Deployment\nspec: {template: {spec: {containers: [{name: app}]}}}";
  constexpr std::string_view kCpu =
      "kind: ScaledObject\nspec: {triggers: [{type: cpu, metricType: Utilization, metadata: {value: '70'}}]}";
  Cache(kBare);
  EXPECT_FALSE(Review(kCpu, kBare).allowed());
  EXPECT_TRUE(Review(kCpu, "kind: Deployment").allowed());
  EXPECT_TRUE(
      Review(kCpu, std::string(kBare) +
                       "\n---\nkind: LimitRange\nspec: {limits: [{type: Container, default: {cpu: 1}}]}")
          .allowed());
}

TEST_F(LaggingCache, WarnOnlyDeniesNothing) {
  const Verdict verdict = Review("kind: ScaledObject\nspec: {minReplicaCount: 50}", "kind: Deployment", true);
  EXPECT_TRUE(verdict.allowed());
  EXPECT_EQ(WarningMessages(verdict).size(), 1U);
}

TEST(Messages, ReadAsKubectlPrintsThem) {
  const AdmissionResult outcome = AdmitExample(
      "kind: ScaledObject\nmetadata: {name: orders-cron}\n---\nkind: ScaledObject\nspec: {minReplicaCount: "
      "20}");
  EXPECT_EQ(DenialMessage(outcome.verdict), R"(ScaledObject "orders" has 2 problems:
  spec.minReplicaCount: 20 is above the maximum of 10; lower it, or set spec.maxReplicaCount to 20 or more [min-above-max]
  spec.scaleTargetRef.name: Deployment "orders" is already scaled by ScaledObject "orders-cron"; add these triggers to it, or annotate this one with scalegate.dev/replaces=orders-cron [one-scaler-per-workload])");
}

TEST(Messages, KeepUsersTextHarmless) {
  const std::string message = DenialMessage(
      AdmitExample("kind: Function\nspec: {deployer: \"it is immutable field\\n\\e[2J\"}").verdict);
  for (const char* banned : {"is immutable", "immutable field", "\x1b"})
    EXPECT_EQ(message.find(banned), std::string::npos) << message;
  EXPECT_EQ(std::ranges::count(message, '\n'), 1);
}

TEST(Messages, AreBounded) {
  std::string triggers;
  for (int count = 0; count < 300; ++count) triggers += "{type: kafka, metadata: {topik: a}},";
  const Verdict verdict = AdmitExample("kind: ScaledObject\nspec: {triggers: [" + triggers + "]}").verdict;
  EXPECT_EQ(std::ranges::count(DenialMessage(verdict), '\n'), 21);
  size_t size = 0;
  for (const std::string& warning : WarningMessages(verdict)) size += warning.size();
  EXPECT_LT(size, 4096U);
  EXPECT_NE(WarningMessages(verdict).back().find("more warnings"), std::string::npos);
}

TEST(Findings, OneMistakeGivesOne) {
  EXPECT_EQ(AdmitExample("kind: ScaledObject\nspec: {scaleTargetRef: null}", {.offline = true}).Brief(),
            Lines{"deny target-unnamed spec.scaleTargetRef.name"});
  EXPECT_EQ(AdmitExample("kind: Function\nspec: {scale: {keda: {triggers: http}}}").Brief(),
            Lines{"deny wrong-type spec.scale.keda.triggers"});
  EXPECT_EQ(
      AdmitExample("kind: ScaledObject\nspec: {scaleTargetRef: {name: null}}", {.offline = true}).Brief(),
      Lines{"deny target-unnamed spec.scaleTargetRef.name"});
}

}  // namespace
}  // namespace scalegate::admission
