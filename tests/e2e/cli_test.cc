#include <gtest/gtest.h>

#include "document/json/json.h"
#include "tests/e2e/harness.h"

namespace scalegate::e2e {
namespace {

constexpr const char* kHttpFunction = "name: hello\nruntime: go\ndeployer: keda\n";
constexpr const char* kKafkaFunction = R"(
name: billing
runtime: go
deployer: keda
invoke: cloudevent
scale: {keda: {triggers: [{type: kafka}]}}
run:
  volumes: [{secret: tls, path: /tls}]
  kafka:
    brokers: kafka.data.svc:9093
    topic: invoices
    consumerGroup: billing
    securityProtocol: SASL_SSL
    tls: {caCert: /tls/ca.crt, clientCert: /tls/tls.crt, clientKey: /tls/tls.key}
    sasl: {user: billing, password: "{{ secret:kafka:password }}"}
)";

class CliTest : public InstalledTest {
 protected:
  Output Audit(Arguments arguments, const std::string& kubeconfig) const {
    arguments.insert(arguments.begin(), {ScalegateBinary(), "audit", "--kubeconfig", kubeconfig});
    return Execute(arguments);
  }
};

TEST_F(CliTest, TheApiServerAcceptsWhatRenderPrints) {
  const std::string functions = std::string(kHttpFunction) + "---" + kKafkaFunction;
  Must(Apply(Must(Execute({ScalegateBinary(), "default", "-"}, functions))));
  EXPECT_EQ(Must(Apply(Must(Execute({ScalegateBinary(), "render", "-n", ns_, "-"}, functions)))),
            "service/hello-interceptor-bridge created\n"
            "httpscaledobject.http.keda.sh/hello created\n"
            "triggerauthentication.keda.sh/billing-kafka-auth created\n"
            "scaledobject.keda.sh/billing-kafka created\n");
  const Output audit = Audit({"-n", ns_}, cluster_.kubeconfig());
  EXPECT_EQ(audit.status, 0) << audit.out << audit.err;
  EXPECT_NE(audit.out.find("Checked 5 objects"), std::string::npos) << audit.out;
}

TEST_F(CliTest, AuditFindsWhatTheWebhookNeverSaw) {
  // The webhook leaves kube-system alone.
  const Value broken = Yaml(R"(
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: unseen}
spec:
  scaleTargetRef: {name: unseen}
  triggers: [{type: kafak, metadata: {}}]
)");
  const Value stored = cluster_.MustCreate(broken, "kube-system");

  const Output everywhere = Audit({"-A", "-o", "json"}, cluster_.kubeconfig());
  EXPECT_EQ(everywhere.status, 1) << everywhere.err;
  const Value report = *ParseJson(everywhere.out);
  std::string denied;
  for (const Value& finding : report["findings"].items()) {
    if (finding["namespace"] == "kube-system" && finding["severity"] == "deny")
      denied += finding["field"].string();
  }
  EXPECT_EQ(denied, "spec.triggers[0].type");

  EXPECT_EQ(Audit({"-n", ns_}, cluster_.kubeconfig()).out, "Checked 0 objects: no findings.\n");
  EXPECT_NE(Audit({"-n", "kube-system"}, cluster_.kubeconfig()).out.find("kube-system/unseen: error: "),
            std::string::npos);

  const Value policy_report =
      Yaml(Audit({"-n", "kube-system", "-o", "policyreport"}, cluster_.kubeconfig()).out);
  EXPECT_EQ(policy_report["kind"].string(), "PolicyReport");
  EXPECT_EQ(policy_report["summary"]["fail"].integer(), 1);
  EXPECT_EQ(policy_report["results"].At(0)["resources"].At(0)["uid"].string(),
            stored["metadata"]["uid"].string());
  Must(cluster_.Kubectl({"delete", "scaledobject", "unseen", "-n", "kube-system"}));
}

TEST_F(CliTest, AuditPreviewsAPolicyInPlaceOfTheStoredOne) {
  Must(Apply(Must(Execute({ScalegateBinary(), "default", "-"}, kHttpFunction))));
  const TemporaryFolder folder;
  const auto write_policy = [&](int cap) {
    WriteText(folder / "policy.yaml",
              "{apiVersion: scalegate.dev/v1alpha1, kind: ScalingPolicy, metadata: {name: " + ns_ +
                  "}, spec: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: " + ns_ +
                  "}}, limits: {maxReplicas: " + std::to_string(cap) + "}}}");
  };
  const Arguments preview = {"-n", ns_, "--policy", folder / "policy.yaml"};
  write_policy(5);
  const Output tight = Audit(preview, cluster_.kubeconfig());
  EXPECT_EQ(tight.status, 1) << tight.err;
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "[max-replicas]", tight.out);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "accounts for 1 finding", tight.err);
  EXPECT_EQ(Audit({"-n", ns_}, cluster_.kubeconfig()).status, 0) << "a preview stores nothing";

  Must(Apply("---\n" + ReadText(folder / "policy.yaml")));
  EXPECT_EQ(Audit({"-n", ns_}, cluster_.kubeconfig()).status, 1);
  write_policy(10);
  EXPECT_EQ(Audit(preview, cluster_.kubeconfig()).status, 0);
}

TEST_F(CliTest, AuditAsksDiscoveryAndShowsProgressOnATerminal) {
  Must(Apply(R"(
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: widget}
spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Uninstalled, name: widget}, maxReplicas: 3}
)"));
  const std::string audit = ScalegateBinary() + " audit --kubeconfig " + cluster_.kubeconfig() + " -n " + ns_;
  const std::string screen = Must(Execute({"script", "-qec", audit, "/dev/null"}, "", {"TERM=xterm"}));
  EXPECT_NE(screen.find("Listing deployments.apps"), std::string::npos) << screen;
  EXPECT_NE(screen.find("[target-kind-unknown]"), std::string::npos) << screen;
  EXPECT_EQ(Audit({"-n", ns_}, cluster_.kubeconfig()).err, "");
}

TEST_F(CliTest, AuditSaysWhatItMayNotList) {
  Must(Kubectl({"create", "serviceaccount", "nobody"}));
  const Output output = Audit({"-A"}, cluster_.WriteKubeconfig(cluster_.ServiceAccountToken(ns_, "nobody")));
  EXPECT_EQ(output.status, 2);
  EXPECT_NE(output.err.find("you may not list scaledobjects.keda.sh"), std::string::npos) << output.err;
}

}  // namespace
}  // namespace scalegate::e2e
