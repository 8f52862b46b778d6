#include "webhook/reviewer.h"

#include <array>

#include "admission/claims.h"
#include "admission/messages.h"
#include "cluster/cluster.h"
#include "tests/cluster/run_to_end.h"
#include "tests/cluster/scripted_server.h"
#include "tests/cluster/support.h"
#include "tests/e2e/process.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;

class ReviewerTest : public testing::Test {
 protected:
  // Its cluster holds only `rival_` and `deployment_`, and what `silent` matches is never answered.
  std::unique_ptr<Cluster> Connect(const std::string& silent = "watch=true") {
    server_.emplace([this, silent](const ScriptedServer::Request& request) {
      if (Mentions(request.target, "watch=true") || Mentions(request.target, silent))
        return ScriptedServer::Answer();
      if (Mentions(request.target, "v1alpha1/scaledobjects?"))
        return ScriptedServer::Reply(200,
                                     R"({"metadata": {"resourceVersion": "1"}, "items": [)" + rival_ + "]}");
      if (Mentions(request.target, "v1/deployments?"))
        return ScriptedServer::Reply(
            200, R"({"metadata": {"resourceVersion": "1"}, "items": [)" + deployment_ + "]}");
      if (Mentions(request.target, "/deployments/")) return ScriptedServer::Reply(404);
      return ScriptedServer::Reply(200,
                                   R"({"metadata": {"resourceVersion": "1"}, "status": {"allowed": true}})");
    });
    return *Cluster::Create(server_->config(), "scalegate-system", metrics_);
  }

  static void Start(Cluster& cluster) {
    cluster.Start({[](std::span<const Value>) {}});
    e2e::Await("the cache", [&] { return cluster.ready(); });
  }

  // Of the create of a valid ScaledObject.
  admission::Verdict Review(Cluster* cluster, std::chrono::milliseconds timeout = 60s) {
    Value object = ScaledObjectOf("orders", "orders", "uid");
    object.FindMutable("spec")->Set("minReplicaCount", 1);
    object.FindMutable("spec")->Set(
        "triggers",
        *ParseJson(R"([{"type": "cpu", "metricType": "Utilization", "metadata": {"value": "70"}}])"));
    webhook::Reviewer reviewer(triggers::ScalerCatalog::BuiltIn(), false, cluster, metrics_);
    reviewer.SetPolicies(policies_);
    const admission::Request request{Kind::kScaledObject, "shop", object};
    mutation_ = test::RunToEnd(reviewer.Mutate(request, std::chrono::steady_clock::now() + timeout));
    return test::RunToEnd(reviewer.Validate(request, std::chrono::steady_clock::now() + timeout));
  }

  telemetry::Metrics metrics_;
  std::string rival_;
  std::string deployment_;
  std::optional<ScriptedServer> server_;
  std::vector<Value> policies_;
  admission::Mutation mutation_;
};

TEST_F(ReviewerTest, WithoutAClusterItSkipsTheRulesThatNeedOne) {
  EXPECT_TRUE(Review(nullptr).findings.empty());
}

TEST_F(ReviewerTest, ConfirmsAMissAndThenClaims) {
  const auto cluster = Connect();
  Start(*cluster);
  const admission::Verdict verdict = Review(cluster.get());
  EXPECT_TRUE(verdict.allowed());
  EXPECT_TRUE(Mentions(admission::FormatFinding(verdict.findings.at(0)), R"(Deployment "orders")"));
  EXPECT_TRUE(Mentions(metrics_.Render(), R"(scalegate_lookups_total{result="absent"} 1)"));
  EXPECT_TRUE(Mentions(metrics_.Render(), R"(scalegate_claims_total{result="granted"} 1)"));
}

TEST_F(ReviewerTest, ACacheThatIsNotCurrentGrantsNoClaim) {
  const auto cluster = Connect();
  EXPECT_TRUE(Mentions(Review(cluster.get()).failure, "has not caught up with the cluster"));
}

TEST_F(ReviewerTest, ASilentApiServerSkipsARuleButFailsAClaim) {
  const auto cluster = Connect("/namespaces/");
  Start(*cluster);
  const admission::Verdict verdict = Review(cluster.get(), 200ms);
  EXPECT_TRUE(verdict.findings.empty());
  EXPECT_TRUE(Mentions(verdict.failure, "did not answer in time"));
}

TEST_F(ReviewerTest, APolicyWhoseNamespaceCannotBeReadIsNotSkipped) {
  const auto cluster = Connect("/api/v1/namespaces/shop");
  Start(*cluster);
  policies_.push_back(*ParseJson(R"({"metadata": {"name": "cap"},
      "spec": {"namespaceSelector": {"matchLabels": {"tier": "shared"}}, "limits": {"maxReplicas": 5}}})"));
  const std::string expected = R"(cannot read namespace "shop", which ScalingPolicy "cap" needs)";
  EXPECT_EQ(Review(cluster.get(), 200ms).failure, expected);
  EXPECT_EQ(mutation_.failure, expected);
  EXPECT_TRUE(Mentions(metrics_.Render(), R"(scalegate_claims_total{result="granted"} 0)"));
}

TEST_F(ReviewerTest, AnOwnerThatCannotBeReadExemptsNoHpaFromACap) {
  const auto cluster = Connect("/scaledobjects/orders");
  Start(*cluster);
  webhook::Reviewer reviewer(triggers::ScalerCatalog::BuiltIn(), false, cluster.get(), metrics_);
  reviewer.SetPolicies(
      std::array{*ParseJson(R"({"metadata": {"name": "cap"}, "spec": {"limits": {"maxReplicas": 5}}})")});
  const Value hpa = *ParseJson(R"({"apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler",
      "metadata": {"name": "keda-hpa-orders", "ownerReferences": [
        {"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObject", "name": "orders", "controller": true}]},
      "spec": {"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "orders"},
               "minReplicas": 500, "maxReplicas": 500}})");
  const admission::Request request{Kind::kHorizontalPodAutoscaler, "shop", hpa};
  const admission::Verdict verdict =
      test::RunToEnd(reviewer.Validate(request, std::chrono::steady_clock::now() + 200ms));
  EXPECT_TRUE(verdict.allowed());
  EXPECT_TRUE(admission::MustRetry(verdict, request.kind, false)) << verdict.failure;
}

TEST_F(ReviewerTest, AWorkloadThatIsTooLargeToCacheAndCannotBeReadWaivesNothing) {
  deployment_ = R"({"metadata": {"namespace": "shop", "name": "orders", "labels": {"a": ")" +
                std::string(20'000, 'x') + R"("}}})";
  const auto cluster = Connect("/deployments/orders");
  Start(*cluster);
  const admission::Verdict verdict = Review(cluster.get(), 200ms);
  EXPECT_TRUE(Mentions(verdict.failure, R"(Deployment "orders" is too large to cache)"));
  EXPECT_TRUE(verdict.failure_guards_limit);
}

TEST_F(ReviewerTest, ARivalThatCannotBeConfirmedIsNoDenial) {
  rival_ = ToJson(ScaledObjectOf("rival", "orders"));
  const auto cluster = Connect("/scaledobjects/rival");
  Start(*cluster);
  const admission::Verdict verdict = Review(cluster.get(), 200ms);
  EXPECT_TRUE(verdict.allowed());
  EXPECT_TRUE(Mentions(verdict.failure, R"(cannot read ScaledObject "rival")"));
}

}  // namespace
}  // namespace scalegate::cluster
