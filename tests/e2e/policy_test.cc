#include <fmt/core.h>

#include "document/json/json.h"
#include "tests/e2e/harness.h"

namespace scalegate::e2e {
namespace {

constexpr const char* kDeployment = R"(
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders}
spec:
  replicas: 2
  selector: {matchLabels: {app: orders}}
  template:
    metadata: {labels: {app: orders}}
    spec:
      nodeSelector: {pool: gpu}
      tolerations: [{key: nvidia.com/gpu, operator: Exists}]
      containers:
        - {name: app, image: example.com/orders:1.0, resources: {limits: {cpu: 500m, nvidia.com/gpu: 1}}}
)";

constexpr const char* kScaledObject = R"(
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: orders}
spec:
  scaleTargetRef: {name: orders}
  maxReplicaCount: 10
  triggers: [{type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, topic: orders}}]
)";

class PolicyTest : public InstalledTest {
 protected:
  // It selects this test's namespace alone.
  Output ApplyPolicy(std::string_view spec) const {
    return Apply(
        fmt::format(
            "{{apiVersion: scalegate.dev/v1alpha1, kind: ScalingPolicy, metadata: {{name: {0}}}, spec: "
            "{{namespaceSelector: {{matchLabels: {{kubernetes.io/metadata.name: {0}}}}}, {1}}}}}",
            ns_, spec)
            .insert(0, "---\n"));
  }

  // Each replica has a watch of its own, so every one is asked.
  void AwaitReplies(const std::string& text, bool present = true) const {
    const Value review = Object{
        {"apiVersion", "admission.k8s.io/v1"},
        {"kind", "AdmissionReview"},
        {"request",
         Object{{"uid", "1"},
                {"kind", Object{{"group", "keda.sh"}, {"version", "v1alpha1"}, {"kind", "ScaledObject"}}},
                {"operation", "CREATE"},
                {"namespace", ns_},
                {"dryRun", true},
                {"object", Yaml(kScaledObject)}}}};
    for (const Replica& replica : installation_.replicas()) {
      Await(text, [&] {
        return (replica.Post("/validate", review).body.find(text) != std::string::npos) == present;
      });
    }
  }
};

TEST_F(PolicyTest, AppliesChangesAndEndsWithoutARestart) {
  Must(Apply(kDeployment));
  Must(ApplyPolicy("limits: {maxReplicas: 5}"));
  AwaitReplies("max-replicas");
  const Output capped = Apply(kScaledObject);
  EXPECT_NE(capped.status, 0);
  EXPECT_NE(capped.err.find("10 is above the limit of 5 replicas"), std::string::npos) << capped.err;

  Must(ApplyPolicy(R"(validations: [{name: gpu, message: ask the platform team,
      expression: "workload.nodeSelector.pool != 'gpu' || 'platform' in request.userInfo.groups"}])"));
  AwaitReplies("validation-");
  const Output refused = Apply(kScaledObject);
  EXPECT_NE(refused.status, 0);
  EXPECT_NE(refused.err.find("ask the platform team"), std::string::npos) << refused.err;

  Must(Kubectl({"delete", "scalingpolicy", ns_}));
  AwaitReplies("validation-", false);
  EXPECT_EQ(Apply(kScaledObject).status, 0);
}

TEST_F(PolicyTest, AWorkloadThatIsTooLargeToCacheIsJudgedInFull) {
  std::string padding;
  for (int index = 0; index < 3000; ++index) padding += fmt::format("a{}: b, ", index);
  std::string deployment = kDeployment;
  cluster_.MustCreate(Yaml(deployment.insert(deployment.find("pool: gpu"), padding)), ns_);
  Must(ApplyPolicy(R"(validations: [{name: gpu, message: "no GPUs",
      expression: "workload.nodeSelector.pool != 'gpu'"}])"));
  AwaitReplies("no GPUs");
  EXPECT_EQ(Create(kScaledObject).status, 403);

  Must(ApplyPolicy(R"(validations: [{name: last, expression: "workload.nodeSelector.a2999 == 'b'"}])"));
  AwaitReplies("no GPUs", false);
  EXPECT_EQ(Create(kScaledObject).status, 201);

  Must(ApplyPolicy(
      R"(validations: [{name: gpu, message: "no GPUs", expression: "size(workload.nodeSelector) < 9"}])"));
  const Output audit =
      Execute({ScalegateBinary(), "audit", "--kubeconfig", cluster_.kubeconfig(), "-n", ns_});
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "no GPUs", audit.out);
}

TEST_F(PolicyTest, ARuleOnTheRequestHoldsForEveryUpdate) {
  Must(Apply(kDeployment));
  Must(Apply(kScaledObject));
  Must(ApplyPolicy(
      R"(validations: [{name: platform-only, expression: "'platform' in request.userInfo.groups"}])"));
  AwaitReplies("platform-only");
  const Output update =
      Kubectl({"patch", "scaledobject", "orders", "--type=merge", R"(-p={"spec":{"maxReplicaCount":9}})"});
  EXPECT_NE(update.status, 0) << update.err;
}

TEST_F(PolicyTest, ListsEveryFaultOfAPolicyAtOnceAndAcceptsTheExamples) {
  const Output reply = ApplyPolicy("action: Block, rules: {literal-pasword: Deny}");
  EXPECT_NE(reply.status, 0);
  EXPECT_NE(reply.err.find("has 2 problems"), std::string::npos) << reply.err;
  const Output examples = Kubectl({"apply", "--dry-run=server", "-f", "examples/policies"});
  EXPECT_EQ(examples.status, 0);
  EXPECT_EQ(examples.err, "");
}

TEST_F(PolicyTest, CapacityReadsTheClusterAndItsBufferIsAccepted) {
  Must(Apply(kDeployment));
  Must(Apply(kScaledObject));
  Must(Kubectl({"create", "quota", "team", "--hard=requests.cpu=4"}));
  const auto capacity = [&](const std::string& flag) {
    return Must(
        Execute({ScalegateBinary(), "capacity", "--kubeconfig", cluster_.kubeconfig(), "-n", ns_, flag}));
  };
  const Value report = *ParseJson(capacity("--output=json"));
  EXPECT_EQ(report["namespaces"].At(0)["resources"]["cpu"], Yaml("{now: 1, atMaximum: 5, quota: 4}"));

  // The namespace warns of any pod that the strictest security profile would refuse.
  Must(Kubectl({"label", "namespace", ns_, "pod-security.kubernetes.io/warn=restricted"}));
  for (const char* flag : {"--buffer=100", "--buffer=50"}) {
    const Output applied = Apply(capacity(flag));
    EXPECT_EQ(applied.status, 0);
    EXPECT_EQ(applied.err, "");
  }
  EXPECT_EQ(Must(Kubectl({"get", "deployments", "-l", "scalegate.dev/buffer", "-o",
                          "jsonpath={.items[*].spec.replicas}"})),
            "4");
  EXPECT_EQ(*ParseJson(capacity("--output=json")), report);
  Must(Kubectl({"delete", "priorityclass", "scalegate-buffer"}));
}

}  // namespace
}  // namespace scalegate::e2e
