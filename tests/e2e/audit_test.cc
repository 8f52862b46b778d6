// The standing audit, with the chart's arguments and service account. No webhook is registered.

#include <csignal>
#include <ctime>

#include <fmt/core.h>

#include "document/json/json.h"
#include "tests/e2e/scalers.h"

namespace scalegate::e2e {
namespace {

using testing::IsSubstring;

constexpr const char* kLastSuccess = "scalegate_audit_last_success_timestamp_seconds";

class AuditTest : public testing::Test {
 protected:
  double Findings(std::string_view rest = "") const {
    return audit_->Metric(fmt::format(R"(scalegate_audit_findings{{namespace="{}"{})", ns_, rest));
  }
  std::vector<std::string> ReportPaths() const {
    return {fmt::format("/apis/wgpolicyk8s.io/v1alpha2/namespaces/{}/policyreports/scalegate", ns_),
            fmt::format("/apis/openreports.io/v1alpha1/namespaces/{}/reports/scalegate", ns_)};
  }
  // The second one began after the call.
  void AwaitTwoRuns() const {
    for (int run = 0; run < 2; ++run) {
      const double last = audit_->Metric(kLastSuccess);
      Await("an audit", [&] { return audit_->Metric(kLastSuccess) > last; });
    }
  }
  void StoreBrokenScaler() const {
    cluster_.MustCreate(DeploymentNamed("orders"), ns_);
    cluster_.MustCreate(ScaledObjectFor("orders", "orders"), ns_);
    Patch("spec: {minReplicaCount: 9, maxReplicaCount: 2}");
    Patch("status: {conditions: [{type: Ready, status: 'True'}]}", "/status");
  }
  void Patch(const std::string& patch, const std::string& subresource = "") const {
    EXPECT_EQ(cluster_.Call("PATCH", scaler_ + subresource, Yaml(patch)).message(), "");
  }

  ControlPlane& cluster_ = ControlPlane::Shared();
  const std::string ns_ = cluster_.NewNamespace();
  const std::string scaler_ = fmt::format("/apis/keda.sh/v1alpha1/namespaces/{}/scaledobjects/orders", ns_);
  Installation installation_{cluster_, {"--set=webhook.enabled=false,audit.interval=1s"}};
  const std::unique_ptr<Replica> audit_ = installation_.StartAudit();
};

TEST_F(AuditTest, ABrokenScalerIsInTheGaugeAndTheReportsUntilItIsFixed) {
  const int64_t start = std::time(nullptr);
  StoreBrokenScaler();
  Await("the finding", [&] { return Findings(R"(,rule="min-above-max",severity="deny"})") == 1; });
  EXPECT_EQ(audit_->Metric("scalegate_audit_report_errors"), 0) << "no report API is installed yet";
  EXPECT_EQ(audit_->Metric("scalegate_audit_forbidden_resources"), 0) << audit_->Log();
  // ScalegateDown would take the audit for a replica.
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "scalegate_ready", audit_->Get("/metrics").body);

  Must(cluster_.Kubectl({"apply", "--filename=tests/e2e/report_crds.yaml"}));
  std::vector<Value> reports;
  for (const std::string& path : ReportPaths()) {
    Await(path, [&] { return cluster_.Call("GET", path).ok(); });
    const Value& report = reports.emplace_back(cluster_.Call("GET", path).json);
    EXPECT_EQ(report["summary"]["fail"], Value(1)) << ToJson(report);
    const Value& result = report["results"].At(0);
    EXPECT_EQ(result["rule"].string(), "min-above-max");
    EXPECT_EQ(result["resources"].At(0)["uid"], cluster_.Call("GET", scaler_).json["metadata"]["uid"]);
    EXPECT_GE(result["timestamp"]["seconds"].integer(), start);
  }
  AwaitTwoRuns();
  EXPECT_EQ(cluster_.Call("GET", ReportPaths()[0]).json, reports[0])
      << "an unchanged report is not rewritten";

  Patch("spec: {maxReplicaCount: 20}");
  Await("the finding to go", [&] { return Findings() == 0; });
  for (const std::string& path : ReportPaths()) {
    const Value report = cluster_.Call("GET", path).json;
    EXPECT_EQ(report["summary"], Yaml("{pass: 1, fail: 0, warn: 0, error: 0, skip: 0}"));
    EXPECT_EQ(report["results"], Value(Array()));
  }

  Patch("status: {conditions: [{type: Ready, status: 'False', reason: TriggerError, message: no broker}]}",
        "/status");
  Await("KEDA's verdict", [&] { return Findings(R"(,rule="keda-not-ready",severity="warn"})") == 1; });
  EXPECT_PRED_FORMAT2(IsSubstring, "(TriggerError): no broker", cluster_.Call("GET", ReportPaths()[0]).body);

  // A stale report goes, and another tool's stays.
  const Value foreign =
      Yaml("{apiVersion: wgpolicyk8s.io/v1alpha2, kind: PolicyReport, metadata: {name: foreign}}");
  cluster_.MustCreate(foreign, ns_);
  ASSERT_TRUE(cluster_.Call("DELETE", scaler_).ok());
  Await("the scaler to go", [&] { return Findings() == 0; });
  for (const std::string& path : ReportPaths()) EXPECT_EQ(cluster_.Call("GET", path).status, 404);
  EXPECT_TRUE(cluster_.Call("GET", ControlPlane::CollectionOf(foreign, ns_) + "/foreign").ok());

  const Value authentication =
      Yaml("{apiVersion: keda.sh/v1alpha1, kind: ClusterTriggerAuthentication, metadata: {name: audited}}");
  const std::string cluster_report = "/apis/openreports.io/v1alpha1/clusterreports/scalegate";
  cluster_.MustCreate(authentication);
  Await("a cluster report", [&] { return cluster_.Call("GET", cluster_report).ok(); });
  cluster_.Call("DELETE", ControlPlane::CollectionOf(authentication) + "/audited");
}

TEST_F(AuditTest, AFailedRunKeepsTheLastFindings) {
  StoreBrokenScaler();
  Await("the finding", [&] { return Findings(R"(,rule="min-above-max")") == 1; });
  Must(cluster_.Kubectl({"delete", "clusterrolebinding", "scalegate-audit"}));
  Await("a failure", [&] { return audit_->Metric("scalegate_audit_failures_total") >= 1; });
  const double last_success = audit_->Metric(kLastSuccess);
  Await("a retry", [&] { return audit_->Metric("scalegate_audit_failures_total") >= 2; });
  EXPECT_EQ(audit_->Metric(kLastSuccess), last_success);
  EXPECT_EQ(Findings(R"(,rule="min-above-max")"), 1);
  EXPECT_TRUE(audit_->Get("/healthz").ok());
  EXPECT_PRED_FORMAT2(IsSubstring, "you may not list scaledobjects.keda.sh", audit_->Log());

  audit_->process().Signal(SIGTERM);
  EXPECT_EQ(audit_->process().Wait(), 0) << audit_->Log();
}

TEST_F(AuditTest, SeesScalersThatHaveStopped) {
  const auto store = [&](const Value& object, const std::string& conditions) {
    const std::string name(object["metadata"]["name"].string());
    cluster_.MustCreate(DeploymentNamed(std::string(object["spec"]["scaleTargetRef"]["name"].string())), ns_);
    cluster_.MustCreate(object, ns_);
    const HttpReply reply =
        cluster_.Call("PATCH", ControlPlane::CollectionOf(object, ns_) + "/" + name + "/status",
                      Yaml("status: {conditions: [" + conditions + "]}"));
    EXPECT_EQ(reply.message(), "");
    return reply.json;
  };
  const auto blind = [](std::string_view type, std::string_view message, int year = 2020) {
    return fmt::format(
        "{{type: ScalingActive, status: 'False', reason: FailedGet{}Metric, message: {}, "
        "lastTransitionTime: '{}-01-01T00:00:00Z'}}",
        type, message, year);
  };
  for (const char* name : {"one", "two", "three"})
    store(HpaFor(name, name), blind("External", "the server is currently unable to handle the request"));
  store(HpaFor("old", "old"), blind("Resource", "missing request for cpu"));
  store(HpaFor("young", "young"), blind("Resource", "missing request for cpu", 2200));
  const Value scaler = store(ScaledObjectFor("orders", "orders"),
                             "{type: Ready, status: 'True'}, {type: Fallback, status: 'True'}");
  cluster_.MustCreate(
      Yaml(fmt::format("{{apiVersion: v1, kind: Event, metadata: {{name: failed}}, reason: KEDAScalerFailed, "
                       "message: 'dial amqp://a:hunter2@mq refused', involvedObject: {{kind: ScaledObject, "
                       "name: orders, namespace: {}, uid: '{}'}}}}",
                       ns_, scaler["metadata"]["uid"].string())),
      ns_);

  AwaitTwoRuns();
  EXPECT_EQ(Findings(R"(,rule="keda-on-fallback")"), 1);
  EXPECT_EQ(Findings(R"(,rule="hpa-metric-unavailable")"), 1);
  EXPECT_EQ(Findings(), 2);
  EXPECT_EQ(audit_->Metric(R"(scalegate_audit_findings{namespace="",rule="metrics-api-unavailable")"), 1);
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "may not list events", audit_->Log());

  const TemporaryFolder folder;
  WriteText(folder / "policy.yaml",
            "{apiVersion: scalegate.dev/v1alpha1, kind: ScalingPolicy, metadata: {name: budget}, spec: "
            "{limits: {namespaceReplicas: 3}}}");
  const Output audit = Execute({ScalegateBinary(), "audit", "--kubeconfig", cluster_.kubeconfig(), "-n", ns_,
                                "--policy", folder / "policy.yaml"});
  EXPECT_PRED_FORMAT2(IsSubstring, "external.metrics.k8s.io is unavailable, which stops 3 HPAs", audit.out);
  EXPECT_PRED_FORMAT2(IsSubstring, ": dial ... refused [keda-on-fallback]", audit.out);
  EXPECT_TRUE(
      audit.out.ends_with("Findings by rule:\n      1  hpa-metric-unavailable\n      1  keda-on-fallback\n"
                          "      1  metrics-api-unavailable\n      1  namespace-replicas\n"))
      << audit.out;
  Must(cluster_.Kubectl({"delete", "hpa,scaledobjects", "--all", "-n", ns_}));
}

TEST(Audit, AnHpaIsExemptOnlyWhileItsOwnerExists) {
  const ControlPlane& cluster = ControlPlane::Shared();
  const std::string ns = cluster.NewNamespace();
  cluster.MustCreate(DeploymentNamed("orders"), ns);
  cluster.MustCreate(ScaledObjectFor("orders", "orders"), ns);
  for (const std::string owner : {"orders", "made-up"}) {
    Value hpa = HpaFor("keda-hpa-" + owner, "orders");
    hpa.FindMutable("metadata")
        ->Set("ownerReferences",
              Yaml("[{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, uid: a, controller: true, name: " +
                   owner + "}]"));
    cluster.MustCreate(hpa, ns);
  }
  const Output audit = Execute({ScalegateBinary(), "audit", "--kubeconfig", cluster.kubeconfig(), "-n", ns});
  EXPECT_PRED_FORMAT2(IsSubstring, ns + "/keda-hpa-made-up: error", audit.out);
  EXPECT_PRED_FORMAT2(IsSubstring, "Checked 2 objects", audit.out);
}

}  // namespace
}  // namespace scalegate::e2e
