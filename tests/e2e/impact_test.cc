// Warnings on changes to what a scaler depends on, through the chart's own webhooks and match conditions.

#include <fmt/core.h>

#include "tests/e2e/harness.h"

namespace scalegate::e2e {
namespace {

std::string Deployment(std::string_view container, std::string_view spec = "") {
  return fmt::format(R"(apiVersion: apps/v1
kind: Deployment
metadata: {{name: worker}}
spec:
  {}
  selector: {{matchLabels: {{app: worker}}}}
  template:
    metadata: {{labels: {{app: worker}}}}
    spec: {{containers: [{{name: app, {}}}]}}
)",
                     spec, container);
}

constexpr const char* kWithRequest = "image: app:1, resources: {requests: {cpu: 100m}}";
constexpr const char* kScaler = R"(apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata: {name: creds}
spec: {secretTargetRef: [{parameter: username, name: s, key: u}, {parameter: password, name: s, key: p}]}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: by-cpu}
spec:
  scaleTargetRef: {name: worker}
  minReplicaCount: 1
  triggers:
    - {type: cpu, metricType: Utilization, metadata: {value: "70"}}
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: g, topic: t, sasl: plaintext}
      authenticationRef: {name: creds}
)";

class ImpactTest : public InstalledTest {
 protected:
  ImpactTest() {
    Must(Apply(Deployment(kWithRequest)));
    Must(Apply(kScaler));
  }

  // A dry run, repeated until the cache has the scaler. It must succeed each time.
  std::string AwaitWarning(Arguments arguments, const std::string& input = "") const {
    arguments.emplace_back("--dry-run=server");
    std::string warning;
    Await("a warning", [&] {
      const Output output = Kubectl(arguments, input);
      Must(output);
      warning = output.err;
      return !warning.empty();
    });
    EXPECT_NE(warning.find(R"(this affects ScaledObject "by-cpu")"), std::string::npos) << warning;
    return warning;
  }

  double Calls() const {
    double calls = 0;
    for (const Replica& replica : installation_.replicas())
      calls += replica.Metric(R"(scalegate_reviews_total{webhook="impact")");
    return calls;
  }
};

TEST_F(ImpactTest, WarnsAtTheApplyThatBreaksAScaler) {
  const Arguments apply = {"apply", "-f", "-"};
  const std::string pinned = Deployment(kWithRequest, "replicas: 1");
  const std::string resized = Deployment(kWithRequest, "replicas: 3");
  EXPECT_NE(AwaitWarning(apply, Deployment("image: app:1")).find("[missing-request]"), std::string::npos);
  EXPECT_NE(AwaitWarning(apply, pinned).find("[replicas-pinned]"), std::string::npos);
  EXPECT_NE(AwaitWarning({"apply", "--server-side", "--force-conflicts", "-f", "-"}, resized)
                .find("[replicas-pinned]"),
            std::string::npos);
  EXPECT_NE(AwaitWarning({"delete", "triggerauthentication", "creds"}).find("[authentication-not-found]"),
            std::string::npos);
}

TEST_F(ImpactTest, IsNotCalledForARolloutARestartOrAScale) {
  const double before = Calls();
  Must(Apply(Deployment("image: app:2, resources: {requests: {cpu: 100m}}")));
  Must(Kubectl({"rollout", "restart", "deployment/worker"}));
  Must(Kubectl({"scale", "deployment/worker", "--replicas=4"}));
  Must(Kubectl({"label", "triggerauthentication", "creds", "team=a"}));
  EXPECT_EQ(Calls(), before);
  Must(Kubectl({"set", "env", "deployment/worker", "A=b"}));
  Await("a call", [&] { return Calls() > before; });
}

TEST_F(InstalledTest, AScalerIsToldThatServerSideApplyPinsItsReplicas) {
  Must(Kubectl({"apply", "--server-side", "-f", "-"}, Deployment(kWithRequest, "replicas: 2")));
  EXPECT_NE(Apply(kScaler).err.find("[replicas-pinned]"), std::string::npos);
}

}  // namespace
}  // namespace scalegate::e2e
