// `why` under the real HPA and workload controllers. A mock serves the external metrics, and no kubelet runs.

#include <algorithm>

#include <fmt/core.h>

#include "document/json/json.h"
#include "tests/cluster/scripted_server.h"
#include "tests/e2e/scalers.h"

namespace scalegate::e2e {
namespace {

using cluster::ScriptedServer;
using testing::IsSubstring;

constexpr const char* kApiService =
    "/apis/apiregistration.k8s.io/v1/apiservices/v1beta1.external.metrics.k8s.io";

// The metric `is-30` has the value 30, and any other fails.
ScriptedServer::Answer ServeMetric(const ScriptedServer::Request& request) {
  const std::string path = request.target.substr(0, request.target.find('?'));
  const auto reply = [](int status, const std::string& fields) {
    return ScriptedServer::Reply(status, ToJson(Yaml("{" + fields + "}")), "Content-Type: application/json");
  };
  if (path.ends_with("/v1beta1")) {
    return reply(200,
                 "kind: APIResourceList, apiVersion: v1, groupVersion: external.metrics.k8s.io/v1beta1, "
                 "resources: [{name: any, namespaced: true, kind: ExternalMetricValueList, verbs: [get]}]");
  }
  if (path.find("/namespaces/") == std::string::npos) return reply(404, "");
  const size_t value = path.find("/is-");
  if (value == std::string::npos)
    return reply(500, "kind: Status, apiVersion: v1, status: Failure, code: 500, message: no such series");
  return reply(
      200, "kind: ExternalMetricValueList, apiVersion: external.metrics.k8s.io/v1beta1, items: [{value: '" +
               path.substr(value + 4) + "'}]");
}

class Controllers {
 public:
  Controllers() {
    cluster_.MustCreate(Yaml("{apiVersion: v1, kind: Service, metadata: {name: metrics}, spec: {type: "
                             "ExternalName, externalName: localhost}}"),
                        "default");
    cluster_.MustCreate(Yaml(fmt::format(R"(
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {{name: v1beta1.external.metrics.k8s.io}}
spec: {{group: external.metrics.k8s.io, version: v1beta1, groupPriorityMinimum: 100, versionPriority: 100,
       insecureSkipTLSVerify: true, service: {{name: metrics, namespace: default, port: {}}}}})",
                                         metrics_.port())));
    Await("the metrics API",
          [&] { return cluster_.Call("GET", "/apis/external.metrics.k8s.io/v1beta1").ok(); });
  }

  void Start() {
    const std::string log = cluster_.folder() / "kube-controller-manager.log";
    manager_.emplace(
        Arguments{"kube-controller-manager", "--kubeconfig=" + cluster_.kubeconfig(), "--leader-elect=false",
                  "--secure-port=0",
                  "--controllers=horizontalpodautoscaling,deployment,replicaset,clusterrole-aggregation",
                  "--horizontal-pod-autoscaler-sync-period=1s", "--kube-api-qps=200", "--kube-api-burst=400"},
        Process::Files{.out = log, .err = log});
  }
  const ScriptedServer& metrics() const { return metrics_; }

 private:
  ControlPlane& cluster_ = ControlPlane::Shared();
  ScriptedServer metrics_{ServeMetric};
  std::optional<Process> manager_;
};

class WhyTest : public testing::Test {
 protected:
  static void SetUpTestSuite() { controllers_.emplace().Start(); }
  static void TearDownTestSuite() { controllers_.reset(); }

  void Deploy(const std::string& name, int replicas) const {
    Value deployment = DeploymentNamed(name);
    deployment.FindMutable("spec")->Set("replicas", replicas);
    cluster_.MustCreate(deployment, ns_);
    // An HPA that saw no pods would not go by its tolerance.
    Await("the pods", [&] {
      return cluster_.Call("GET", ControlPlane::CollectionOf(deployment, ns_) + "/" + name)
                 .json["status"]["replicas"]
                 .integer()
                 .value_or(0) == replicas;
    });
  }
  // One replica for each 10 of the metric.
  void Scale(const std::string& name, const std::string& metric, const std::string& more = "",
             const std::string& hpa = "") const {
    Value object = HpaFor(hpa.empty() ? name : hpa, name);
    const Value spec =
        Yaml(fmt::format("{{metrics: [{{type: External, external: {{metric: {{name: {}}}, "
                         "target: {{type: AverageValue, averageValue: 10}}}}}}], {}}}",
                         metric, more));
    for (const Member& member : spec.members()) object.FindMutable("spec")->Set(member.key, member.value);
    cluster_.MustCreate(object, ns_);
  }
  Output Why(Arguments arguments) const {
    arguments.insert(arguments.begin(), {ScalegateBinary(), "why", "-n", ns_, "--kubeconfig", kubeconfig_});
    return Execute(arguments);
  }
  void AwaitCause(const std::string& name, const std::string& id, const std::string& says, int status) const {
    Output output;
    const auto is_explained = [&] {
      output = Why({name, "-o", "json"});
      const Result<Value> answer = ParseJson(output.out);
      return answer && (*answer)["causes"].At(0)["id"].string() == id &&
             (*answer)["causes"].At(0)["message"].string().find(says) != std::string::npos;
    };
    EXPECT_NO_THROW(Await(id, is_explained, std::chrono::seconds(60))) << output.out << output.err;
    EXPECT_EQ(output.status, status) << id;
  }

  static inline std::optional<Controllers> controllers_;
  ControlPlane& cluster_ = ControlPlane::Shared();
  const std::string ns_ = cluster_.NewNamespace();
  std::string kubeconfig_ = cluster_.kubeconfig();
};

TEST_F(WhyTest, ExplainsWhatTheHpaControllerDecides) {
  const struct {
    std::string cause;
    int replicas;
    std::string metric;
    std::string spec;
    std::string says;
    int status = 0;
  } cases[] = {
      {"steady", 1, "is-30", "", "asks for 3"},
      {"at-maximum", 1, "is-500", "maxReplicas: 2", "asks for 50, but spec.maxReplicas is 2"},
      {"at-minimum", 2, "is-5", "minReplicas: 2", "asks for 1, but spec.minReplicas is 2"},
      {"stabilizing", 3, "is-10", "", "highest count asked for in the last 5m"},
      {"within-tolerance", 2, "is-21", "", "asks for 3, but is at 105%"},
      {"rate-limited", 1, "is-50",
       "behavior: {scaleUp: {policies: [{type: Pods, value: 1, periodSeconds: 600}]}}", "1 pod per 10m"},
      {"scaling-disabled", 1, "is-50", "behavior: {scaleUp: {selectPolicy: Disabled}}",
       "spec.behavior.scaleUp.selectPolicy"},
      {"metric-unavailable", 1, "absent", "", "no such series", 1},
      {"several-scalers", 1, "is-10", "", "leftover", 1},
  };
  for (const auto& each : cases) {
    Deploy(each.cause, each.replicas);
    Scale(each.cause, each.metric, each.spec);
  }
  Scale("several-scalers", "is-10", "", "leftover");
  for (const auto& each : cases) AwaitCause("deploy/" + each.cause, each.cause, each.says, each.status);
}

TEST_F(WhyTest, SeesAQuotaWithOnlyTheViewRole) {
  Deploy("orders", 1);
  const Value quota = cluster_.MustCreate(
      Yaml("{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 1}}}"), ns_);
  cluster_.Call("PATCH", ControlPlane::CollectionOf(quota, ns_) + "/team/status",
                Yaml("status: {hard: {pods: 1}, used: {pods: 1}}"));
  Scale("orders", "is-30");
  Must(cluster_.Kubectl({"create", "serviceaccount", "oncall", "-n", ns_}));
  Must(cluster_.Kubectl({"create", "rolebinding", "oncall", "--clusterrole=view",
                         "--serviceaccount=" + ns_ + ":oncall", "-n", ns_}));
  kubeconfig_ = cluster_.WriteKubeconfig(cluster_.ServiceAccountToken(ns_, "oncall"));

  AwaitCause("deployments.apps/orders", "pods-not-created", "exceeded quota: team", 1);
  const Output output = Why({"hpa", "orders", "--probe"});
  EXPECT_PRED_FORMAT2(IsSubstring, "is 30; at 10 per replica it asks for 3", output.out);
  for (const char* unread :
       {"could not read apiservices", "scaledobjects.keda.sh", "external.metrics.k8s.io"})
    EXPECT_PRED_FORMAT2(IsSubstring, unread, output.err);
}

TEST_F(WhyTest, AsksForAMetricOnlyToProbe) {
  Deploy("orders", 0);
  Scale("orders", "is-77");
  const auto reads = [] {
    return std::ranges::count_if(controllers_->metrics().requests(), [](const auto& each) {
      return each.target.find("is-77") != std::string::npos;
    });
  };
  AwaitCause("orders", "scaling-disabled", "without replicas", 0);
  EXPECT_EQ(reads(), 0);
  EXPECT_PRED_FORMAT2(IsSubstring, "is 77 now", Why({"orders", "--probe"}).out);
  EXPECT_EQ(reads(), 1);
}

TEST_F(WhyTest, TakesKubectlsNamesAndSuggestsOne) {
  Deploy("orders", 0);
  AwaitCause("Deployment/orders", "no-scaler", "", 0);
  cluster_.MustCreate(ScaledObjectFor("typo", "ordres"), ns_);
  AwaitCause("so/typo", "target-missing", "typo", 1);
  EXPECT_PRED_FORMAT2(IsSubstring, R"(did you mean "orders")", Why({"deploy/ordres"}).out);
  cluster_.InstallCrds(kOwnCrds);
  cluster_.MustCreate(Yaml(R"({apiVersion: scalegate.dev/v1alpha1, kind: Function, metadata: {name: greeter},
    spec: {runtime: go, deployer: keda}})"),
                      ns_);
  AwaitCause("function/greeter", "target-missing", "greeter", 1);
  EXPECT_PRED_FORMAT2(IsSubstring, "`func deploy`", Why({"function/greeter"}).out);

  cluster_.MustCreate(Yaml(R"(
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: herds.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Herd, plural: herds, shortNames: [hd]}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}})"));
  Await("the CRD", [&] {
    return cluster_
        .Create(Yaml("{apiVersion: example.com/v1, kind: Herd, metadata: {name: cows}, spec: {size: 7}, "
                     "status: {size: 7}}"),
                ns_)
        .ok();
  });
  cluster_.MustCreate(ScaledObjectFor("cows", "cows", "Herd", "example.com/v1"), ns_);
  for (const char* name : {"hd/cows", "herds.v1.example.com/cows", "so/cows"})
    EXPECT_PRED_FORMAT2(IsSubstring, R"(Herd "cows" has 7 replicas: ScaledObject "cows" has never)",
                        Why({name}).out);

  const std::pair<const char*, const char*> kMistakes[] = {
      {"deploy/order", R"(did you mean "orders"?)"},
      {"so/tpyo", R"(did you mean "typo"?)"},
      {"sts/cows", R"(did you mean Herd "cows"?)"},
      {"deploymnet/orders", R"(did you mean "deployment"?)"},
      {"secret/orders", "secrets cannot be scaled"}};
  for (const auto& [name, says] : kMistakes) {
    const Output output = Why({name});
    EXPECT_EQ(output.status, 2) << name;
    EXPECT_PRED_FORMAT2(IsSubstring, says, output.err);
  }
}

TEST_F(WhyTest, CountsTheUnfinishedJobsOfAScaledJob) {
  const Value scaler =
      cluster_.MustCreate(Yaml("{apiVersion: keda.sh/v1alpha1, kind: ScaledJob, metadata: {name: mail}, "
                               "spec: {maxReplicaCount: 1, triggers: [{type: cron}]}}"),
                          ns_);
  cluster_.Call(
      "PATCH", ControlPlane::CollectionOf(scaler, ns_) + "/mail/status",
      Yaml("status: {conditions: [{type: Ready, status: 'True'}, {type: Active, status: 'True'}]}"));
  const auto add_job = [&](const std::string& owner) {
    cluster_.MustCreate(
        Yaml("{apiVersion: batch/v1, kind: Job, metadata: {generateName: job-, labels: "
             "{scaledjob.keda.sh/name: " +
             owner +
             "}}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}}}"),
        ns_);
  };
  add_job("other");
  AwaitCause("sj/mail", "steady", "", 0);
  add_job("mail");
  AwaitCause("sj/mail", "at-maximum", "spec.maxReplicaCount is 1", 0);
}

TEST_F(WhyTest, SeesAMetricsApiThatIsDown) {
  Deploy("orders", 1);
  Scale("orders", "is-10");
  AwaitCause("deploy/orders", "steady", "", 0);
  const auto serve_on = [&](int port) {
    cluster_.Call("PATCH", kApiService, Yaml(fmt::format("spec: {{service: {{port: {}}}}}", port)));
  };
  serve_on(ReservePort());
  AwaitCause("deploy/orders", "metrics-api-unavailable",
             "external.metrics.k8s.io is unavailable (FailedDiscoveryCheck)", 1);

  Await("the audit to report an outage that has lasted", [&] {
    cluster_.Call("PATCH", std::string(kApiService) + "/status",
                  Yaml("status: {conditions: [{type: Available, status: 'False', lastTransitionTime: "
                       "'2020-01-01T00:00:00Z'}]}"));
    const Output audit = Execute({ScalegateBinary(), "audit", "-A", "--kubeconfig", kubeconfig_});
    return audit.out.find("  1  metrics-api-unavailable\n") != std::string::npos;
  });
  serve_on(controllers_->metrics().port());
  AwaitCause("deploy/orders", "steady", "", 0);
}

}  // namespace
}  // namespace scalegate::e2e
