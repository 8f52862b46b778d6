// Releases that change a workload's scaler, and their rollbacks, with Helm and the garbage collector.

#include <filesystem>

#include <fmt/core.h>

#include "tests/e2e/harness.h"

namespace scalegate::e2e {
namespace {

std::string Deployment(std::string_view replicas = "") {
  return fmt::format(R"(apiVersion: apps/v1
kind: Deployment
metadata: {{name: orders}}
spec:
  {}
  selector: {{matchLabels: {{app: orders}}}}
  template:
    metadata: {{labels: {{app: orders}}}}
    spec: {{containers: [{{name: app, image: app, resources: {{requests: {{cpu: 100m}}}}}}]}}
---
)",
                     replicas);
}

std::string ScaledObject(std::string_view metadata, std::string_view spec = "") {
  return fmt::format(R"(apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{{}}}
spec:
  scaleTargetRef: {{name: orders}}
  minReplicaCount: 2
  triggers: [{{type: cpu, metricType: Utilization, metadata: {{value: "70"}}}}]
  {}
---
)",
                     metadata, spec);
}

const std::string kHpa = R"(apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: orders}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: orders}, minReplicas: 2, maxReplicas: 10}
---
)";

const std::string kAdopter =
    ScaledObject("name: heir, annotations: {scaledobject.keda.sh/transfer-hpa-ownership: 'true'}",
                 "advanced: {horizontalPodAutoscalerConfig: {name: orders}}");

class RollbackTest : public InstalledTest {
 protected:
  static void SetUpTestSuite() {
    const ControlPlane& cluster = ControlPlane::Shared();
    const std::string log = cluster.folder() / "garbage-collector.log";
    collector_.emplace(Arguments{"kube-controller-manager", "--kubeconfig=" + cluster.kubeconfig(),
                                 "--secure-port=0", "--leader-elect=false", "--controllers=garbagecollector"},
                       Process::Files{.out = log, .err = log});
  }
  static void TearDownTestSuite() { collector_.reset(); }

  // Both return the warnings, and throw if Helm fails.
  std::string Release(const std::string& manifests) const {
    std::filesystem::create_directory(chart_ / "templates");
    WriteText(chart_ / "Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}");
    WriteText(chart_ / "templates/all.yaml", manifests);
    return Helm({"upgrade", "--install", "shop", chart_.path()});
  }
  std::string RollBack() const { return Helm({"rollback", "shop", "1"}); }

  std::string Scalers() const { return Must(Kubectl({"get", "scaledobjects,hpa", "--output=name"})); }
  std::string Get(const std::string& object, const std::string& path) const {
    return Must(Kubectl({"get", object, "--output=jsonpath={" + path + "}"}));
  }

  // What KEDA's operator does to the HPA that it takes over.
  void AdoptHpa() const {
    Must(Kubectl({"patch", "hpa/orders", "--type=merge", "--patch",
                  fmt::format(R"(metadata:
  labels: {{scaledobject.keda.sh/name: heir}}
  ownerReferences: [{{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: heir, controller: true, uid: {}}}])",
                              Get("scaledobject/heir", ".metadata.uid"))}));
  }

 private:
  std::string Helm(Arguments arguments) const {
    arguments.push_back("--namespace=" + ns_);
    const Output output = cluster_.Helm(arguments);
    Must(output);
    return output.err;
  }

  static inline std::optional<Process> collector_;
  TemporaryFolder chart_;
};

TEST_F(RollbackTest, OfARename) {
  Release(Deployment() + ScaledObject("name: old"));
  Release(Deployment() + ScaledObject("name: new, annotations: {scalegate.dev/replaces: old}"));
  EXPECT_EQ(Scalers(), "scaledobject.keda.sh/new\n");
  RollBack();
  EXPECT_EQ(Scalers(), "scaledobject.keda.sh/old\n");
}

TEST_F(RollbackTest, OfAMoveFromAnHpa) {
  Release(Deployment() + kHpa);
  Release(Deployment() + ScaledObject("name: new, annotations: {scalegate.dev/replaces: orders}"));
  EXPECT_EQ(Scalers(), "scaledobject.keda.sh/new\n");
  RollBack();
  EXPECT_EQ(Scalers(), "horizontalpodautoscaler.autoscaling/orders\n");
}

TEST_F(RollbackTest, LeftHalfDoneFailsTheAudit) {
  Must(Apply(Deployment() + ScaledObject("name: new, annotations: {scalegate.dev/replaces: orders}") + kHpa));
  const Output audit =
      Execute({ScalegateBinary(), "audit", "--kubeconfig=" + cluster_.kubeconfig(), "--namespace=" + ns_});
  EXPECT_EQ(audit.status, 1) << audit.out << audit.err;
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "[replaced-scaler-remains]", audit.out);
  Must(Kubectl({"delete", "hpa/orders"}));
}

TEST_F(RollbackTest, OfAnAdoptionWarnsThatTheHpaGoesToo) {
  Release(Deployment() + kHpa);
  Release(Deployment() + kHpa + kAdopter);
  AdoptHpa();
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "[deletes-adopted-hpa]", RollBack());
  Await("the garbage collector", [&] { return Scalers().empty(); });
  RollBack();
  EXPECT_EQ(Scalers(), "horizontalpodautoscaler.autoscaling/orders\n");
}

TEST_F(RollbackTest, OfAnAdoptionKeepsTheHpaIfItIsOrphanedFirst) {
  Release(Deployment() + kHpa);
  Release(Deployment() + kHpa + kAdopter);
  AdoptHpa();
  const std::string uid = Get("hpa/orders", ".metadata.uid");
  EXPECT_EQ(Kubectl({"delete", "scaledobject/heir", "--cascade=orphan"}).err, "");
  RollBack();
  EXPECT_EQ(Get("hpa/orders", ".metadata.uid"), uid);
  EXPECT_EQ(Get("hpa/orders", ".metadata.ownerReferences"), "");
}

TEST_F(RollbackTest, ToARevisionWithoutAMaximumGetsTheDefaultAgain) {
  cluster_.MustCreate(Yaml(fmt::format(R"(apiVersion: scalegate.dev/v1alpha1
kind: ScalingPolicy
metadata: {{name: {0}}}
spec:
  match: {{namespaceSelector: {{matchLabels: {{kubernetes.io/metadata.name: {0}}}}}}}
  limits: {{maxReplicas: 20}}
  defaults: {{maxReplicas: 10}})",
                                       ns_)));
  const Value oversized = Yaml(ScaledObject("name: probe", "maxReplicaCount: 21"));
  for (const Replica& replica : installation_.replicas()) {
    const Value review =
        Object{{"apiVersion", "admission.k8s.io/v1"},
               {"kind", "AdmissionReview"},
               {"request", Object{{"uid", "probe"},
                                  {"operation", "CREATE"},
                                  {"namespace", ns_},
                                  {"dryRun", true},
                                  {"kind", Object{{"group", "keda.sh"}, {"kind", "ScaledObject"}}},
                                  {"object", oversized}}}};
    Await("the policy",
          [&] { return replica.Post("/validate", review).json["response"]["allowed"].boolean() == false; });
  }
  Release(Deployment() + ScaledObject("name: orders"));
  Release(Deployment() + ScaledObject("name: orders", "maxReplicaCount: 15"));
  RollBack();
  EXPECT_EQ(Get("scaledobject/orders", ".spec.maxReplicaCount"), "10");
  Must(Kubectl({"delete", "scalingpolicy", ns_}));
}

TEST_F(RollbackTest, TheAdviceOnPinnedReplicasKeepsThePods) {
  Must(Apply(Deployment("replicas: 4")));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "set-last-applied", Apply(ScaledObject("name: orders")).err);
  Must(Kubectl({"scale", "deployment/orders", "--replicas=8"}));
  Await("a warning of the reset", [&] {
    return Kubectl({"apply", "--dry-run=server", "-f", "-"}, Deployment())
               .err.find("takes 8 replicas to 1") != std::string::npos;
  });

  Must(Kubectl({"apply", "set-last-applied", "-f", "-"}, Deployment()));
  EXPECT_EQ(Apply(Deployment()).err, "");
  EXPECT_EQ(Get("deployment/orders", ".spec.replicas"), "8");
}

// The scaler's write takes the field from Helm, which then has nothing to remove.
TEST_F(RollbackTest, HelmDropsPinnedReplicasSafelyOnceTheScalerHasChangedThem) {
  Release(Deployment("replicas: 4") + ScaledObject("name: orders"));
  Must(Kubectl({"scale", "deployment/orders", "--replicas=8"}));
  EXPECT_EQ(Release(Deployment() + ScaledObject("name: orders")), "");
  EXPECT_EQ(Get("deployment/orders", ".spec.replicas"), "8");
}

}  // namespace
}  // namespace scalegate::e2e
