#include "base/text.h"
#include "tests/e2e/scalers.h"

namespace scalegate::e2e {
namespace {

constexpr const char* kCrds = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/";
constexpr const char* kScale = "specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas";

class CacheTest : public InstalledTest {
 protected:
  HttpReply DryRun(const Value& object) const {
    return cluster_.Call("POST", ControlPlane::CollectionOf(object, ns_) + "?dryRun=All", object);
  }
  HttpReply Scale(const std::string& kind, const std::string& name = "orders") const {
    return DryRun(ScaledObjectFor("scaler", name, kind, "example.com/v1"));
  }
  double Sum(const std::string& series) const {
    double sum = 0;
    for (const Replica& replica : installation_.replicas()) sum += replica.Metric(series);
    return sum;
  }

  // With one object, "orders", whose container requests no cpu.
  void Install(const std::string& kind, const std::string& subresources,
               const std::string& scope = "Namespaced") {
    cluster_.MustCreate(Yaml(fmt::format(R"(
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: {1}s.example.com}}
spec:
  group: example.com
  scope: {3}
  names: {{kind: {0}, plural: {1}s}}
  versions:
  - {{name: v1, served: true, storage: true, subresources: {{{2}}},
     schema: {{openAPIV3Schema: {{type: object, x-kubernetes-preserve-unknown-fields: true}}}}}})",
                                         kind, Lower(kind), subresources, scope)));
    Await(kind, [&] {
      return cluster::Mentions(cluster_.Call("GET", "/apis/example.com/v1").body, '"' + kind + '"');
    });
    cluster_.MustCreate(
        Yaml(fmt::format("{{apiVersion: example.com/v1, kind: {}, metadata: {{name: orders}}, spec: "
                         "{{replicas: 1, template: {{spec: {{containers: [{{name: app}}]}}}}}}}}",
                         kind)),
        scope == "Namespaced" ? ns_ : "");
  }
};

TEST_F(CacheTest, TheChartGrantsAllThatIsChecked) {
  for (const Replica& replica : installation_.replicas())
    EXPECT_FALSE(cluster::Mentions(replica.Log(), "missing RBAC"));
  EXPECT_EQ(Sum("scalegate_cache_forbidden"), 0);
}

TEST_F(CacheTest, AnAllowedUpdateAsksTheApiServerNothing) {
  cluster_.MustCreate(DeploymentNamed("orders"), ns_);
  const Value scaler = cluster_.MustCreate(ScaledObjectFor("orders", "orders"), ns_);
  const std::string path = ControlPlane::CollectionOf(scaler, ns_) + "/orders";
  const double claims = Sum("scalegate_claims_total");
  int maximum = 5;
  Await(
      "an update without a look-up, once the watches have caught up",
      [&] {
        const double lookups = Sum("scalegate_lookups_total");
        EXPECT_TRUE(Answers(
            cluster_.Call("PATCH", path, Yaml(fmt::format("spec: {{maxReplicaCount: {}}}", ++maximum))),
            200));
        return Sum("scalegate_lookups_total") == lookups;
      },
      std::chrono::seconds(20));
  EXPECT_EQ(Sum("scalegate_claims_total"), claims);
}

TEST_F(CacheTest, DiscoverySaysWhichKindsCanBeScaled) {
  EXPECT_TRUE(Answers(Scale("Widget"), 201, "Widget"));
  Install("Widget", "");
  EXPECT_TRUE(Answers(Scale("Widget"), 403, "/scale"));
  Install("Gadget", fmt::format("scale: {{{}}}", kScale));
  EXPECT_TRUE(Answers(Scale("Gadget"), 201, "selector"));
  Install("Planet", fmt::format("scale: {{{}}}", kScale), "Cluster");
  EXPECT_TRUE(Answers(Scale("Planet"), 403, "cluster-scoped"));
}

TEST_F(CacheTest, ACustomTargetIsReadInFullOnlyWherePermitted) {
  Install("Rollout", fmt::format("scale: {{{}, labelSelectorPath: .status.selector}}", kScale));
  for (int i = 0; i < 4; ++i) EXPECT_TRUE(Answers(Scale("Rollout"), 201));
  EXPECT_TRUE(Answers(Scale("Rollout", "absent"), 201, R"("absent")"));
  EXPECT_GE(Sum(R"(scalegate_lookups_total{result="forbidden")"), 4);
  for (const Replica& replica : installation_.replicas()) {
    const std::string log = replica.Log();
    const std::string_view line = R"("resource":"rollouts.example.com")";
    EXPECT_EQ(log.find(line), log.rfind(line));
  }

  Must(installation_.Upgrade(
      {"--set=customWorkloads[0].apiGroup=example.com,customWorkloads[0].resource=rollouts"}));
  Await("its pod template to be judged", [&] { return Answers(Scale("Rollout"), 201, "cpu"); });
}

TEST_F(CacheTest, FollowsKedaBeingRemovedAndInstalledAgain) {
  cluster_.MustCreate(DeploymentNamed("orders"), ns_);
  cluster_.MustCreate(HttpScaledObjectFor("before", "orders"), ns_);
  ASSERT_TRUE(cluster_.Call("DELETE", std::string(kCrds) + "httpscaledobjects.http.keda.sh").ok());
  // Other kinds, such as the VPA, were never installed.
  const char* const gone = R"(waiting for its CRD","resource":"httpscaledobjects.http.keda.sh")";
  for (const Replica& replica : installation_.replicas())
    Await(gone, [&] { return cluster::Mentions(replica.Log(), gone); });
  for (const Replica& replica : installation_.replicas()) EXPECT_TRUE(replica.Get("/readyz").ok());
  EXPECT_TRUE(Answers(DryRun(HpaFor("rival", "orders")), 201));

  cluster_.InstallCrds(kKedaCrds);
  cluster_.MustCreate(DeploymentNamed("billing"), ns_);
  cluster_.MustCreate(HttpScaledObjectFor("after", "billing"), ns_);
  // A dry run takes no claim, so only the cache can know.
  Await("the new scaler to be cached",
        [&] { return Answers(DryRun(HpaFor("rival", "billing")), 403, R"("after")"); });
}

}  // namespace
}  // namespace scalegate::e2e
