#include <algorithm>
#include <csignal>
#include <latch>

#include "cluster/claims/claim_lease.h"
#include "document/json/json.h"
#include "tests/cluster/scripted_server.h"
#include "tests/e2e/scalers.h"

namespace scalegate::e2e {
namespace {

using namespace std::chrono_literals;

class ClaimsTest : public InstalledTest {
 protected:
  ClaimsTest() { cluster_.MustCreate(DeploymentNamed("orders"), ns_); }

  HttpReply Post(const Value& object) const { return cluster_.Create(object, ns_); }
  std::string PathOf(const Value& object) const {
    return ControlPlane::CollectionOf(object, ns_) + "/" + std::string(object["metadata"]["name"].string());
  }
  ObjectKey Workload(const std::string& name) const { return {"apps", "Deployment", ns_, name}; }
  std::string LeaseOf(const std::string& name) const {
    return cluster::LeasePath(kSystemNamespace, cluster::LeaseName(Workload(name))).ToString();
  }

  // The review of a create, sent to one replica. The API server never hears of the object.
  Value Review(const Replica& replica, Value object) const {
    object.FindMutable("metadata")->Set("namespace", ns_);
    object.FindMutable("metadata")->Set("uid", "uid-of-" + std::string(object["metadata"]["name"].string()));
    Value review = Yaml(
        R"({apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {uid: r, operation: CREATE}})");
    review.FindMutable("request")->Set("kind",
                                       Object{{"group", KeyOf(object).group}, {"kind", object["kind"]}});
    review.FindMutable("request")->Set("namespace", ns_);
    review.FindMutable("request")->Set("object", std::move(object));
    return replica.Post("/validate?timeout=30s", review).json["response"];
  }

  void Backdate(const std::string& workload, std::chrono::seconds age) const {
    const Value lease = cluster_.Call("GET", LeaseOf(workload)).json;
    cluster::ClaimRecord record = cluster::ReadLease(lease, Workload(workload)).value();
    for (cluster::Claimant& claimant : record.claimants) claimant.time -= age;
    record.renewed -= age;
    ASSERT_TRUE(Answers(cluster_.Call("PUT", LeaseOf(workload), *cluster::MakeLease(record)), 200));
  }

  // For this test's namespace, and in force on every replica.
  void ApplyPolicy(const std::string& spec) {
    policy_ = cluster_.MustCreate(Yaml(fmt::format(R"(
apiVersion: scalegate.dev/v1alpha1
kind: ScalingPolicy
metadata: {{name: {0}}}
spec:
  namespaceSelector: {{matchLabels: {{kubernetes.io/metadata.name: {0}}}}}
  {1})",
                                                   ns_, spec)));
    AwaitPolicies(1);
  }
  void AwaitPolicies(int count) const {
    for (const Replica& replica : installation_.replicas()) {
      Await("the policies", [&] { return replica.Metric(R"(scalegate_policies{state="active")") == count; });
    }
  }
  void TearDown() override {
    if (policy_.is_null()) return;
    cluster_.Call("DELETE", ControlPlane::CollectionOf(policy_) + "/" + ns_);
    AwaitPolicies(0);
  }

  // One that the API server does not call.
  std::unique_ptr<Replica> StartAside(const std::string& kubeconfig) const {
    const certs::KeyPair pair = *certs::IssueSelfSigned({"127.0.0.1"}, certs::CertificateTimeNow(), 1h);
    WriteText(folder_ / "tls.crt", pair.certificate);
    WriteText(folder_ / "tls.key", pair.key);
    auto replica = std::make_unique<Replica>(Arguments{"serve", "--kubeconfig=" + kubeconfig,
                                                       "--cert-dir=" + folder_.path(),
                                                       fmt::format("--namespace={}", kSystemNamespace)});
    replica->AwaitReady();
    return replica;
  }
  std::unique_ptr<Replica> StartAside() const {
    return StartAside(cluster_.WriteKubeconfig(installation_.token()));
  }

  TemporaryFolder folder_;
  Value policy_;
};

TEST_F(ClaimsTest, OfSimultaneousScalersOfAnyKindExactlyOneIsStored) {
  const auto makers = {
      +[](const std::string& name, const std::string& target) { return ScaledObjectFor(name, target); },
      HpaFor, HttpScaledObjectFor};
  for (int round = 0; round < 10; ++round) {
    const std::string target = fmt::format("app-{}", round);
    cluster_.MustCreate(DeploymentNamed(target), ns_);
    // The second time, they race to take over from a holder that has just been deleted.
    for (int heat = 0; heat < 2; ++heat) {
      std::vector<Value> scalers;
      for (size_t i = 0; i < 8; ++i)
        scalers.push_back(std::data(makers)[i % 3](fmt::format("{}-{}", target, i), target));
      std::vector<HttpReply> replies(scalers.size());
      std::latch start(std::ssize(scalers));
      std::vector<std::jthread> clients;
      for (size_t i = 0; i < scalers.size(); ++i) {
        clients.emplace_back([&, i] {
          start.arrive_and_wait();
          replies[i] = Post(scalers[i]);
        });
      }
      clients.clear();

      ASSERT_EQ(std::ranges::count(replies, 201, &HttpReply::status), 1) << target << " " << replies[0].body;
      const Value& winner = std::ranges::find(replies, 201, &HttpReply::status)->json;
      for (const HttpReply& reply : replies) {
        if (reply.ok()) continue;
        EXPECT_TRUE(Answers(reply, 403, fmt::format("\"{}\"", winner["metadata"]["name"].string())));
      }
      ASSERT_TRUE(cluster_.Call("DELETE", PathOf(winner)).ok());
    }
  }
  for (const Replica& replica : installation_.replicas())
    EXPECT_GT(replica.Metric("scalegate_claims_total"), 0);
}

TEST_F(ClaimsTest, DeletingOrRetargetingFreesTheWorkloadAtOnce) {
  cluster_.MustCreate(DeploymentNamed("billing"), ns_);
  const Value first = ScaledObjectFor("first", "orders");
  ASSERT_TRUE(Answers(Post(first), 201));
  EXPECT_TRUE(Answers(Post(first), 409, "already exists"));
  cluster_.Call("DELETE", PathOf(first));
  const Value second = ScaledObjectFor("second", "orders");
  ASSERT_TRUE(Answers(Post(second), 201));
  ASSERT_TRUE(
      Answers(cluster_.Call("PATCH", PathOf(second), Yaml("spec: {scaleTargetRef: {name: billing}}")), 200));
  EXPECT_TRUE(Answers(Post(HpaFor("third", "orders")), 201));
  EXPECT_TRUE(Answers(Post(HpaFor("fourth", "billing")), 403, R"(ScaledObject "second")"));
}

TEST_F(ClaimsTest, ADryRunClaimsNothing) {
  const Value object = ScaledObjectFor("rehearsal", "orders");
  EXPECT_TRUE(
      Answers(cluster_.Call("POST", ControlPlane::CollectionOf(object, ns_) + "?dryRun=All", object), 201));
  EXPECT_EQ(cluster_.Call("GET", LeaseOf("orders")).status, 404);
}

TEST_F(ClaimsTest, AnObjectThatIsNeverStoredMayRetryAndOthersWaitOutTheWindow) {
  ASSERT_EQ(Review(installation_.replicas().front(), ScaledObjectFor("ghost", "orders"))["allowed"],
            Value(true));
  EXPECT_TRUE(Answers(Post(HpaFor("rival", "orders")), 403, R"(ScaledObject "ghost" was just allowed)"));
  EXPECT_EQ(Review(installation_.replicas().back(), ScaledObjectFor("ghost", "orders"))["allowed"],
            Value(true));
  Backdate("orders", cluster::kWriteWindow);
  EXPECT_TRUE(Answers(Post(HpaFor("rival", "orders")), 201));
}

TEST_F(ClaimsTest, APolicyThatRelaxesTheRuleRelaxesClaimsToo) {
  ApplyPolicy("rules: {one-scaler-per-workload: Warn}");
  ASSERT_EQ(Review(installation_.replicas().front(), ScaledObjectFor("ghost", "orders"))["allowed"],
            Value(true));
  EXPECT_TRUE(Answers(Post(HpaFor("rival", "orders")), 201, R"(ScaledObject "ghost")"));
}

TEST_F(ClaimsTest, SimultaneousScalersFillABudgetExactly) {
  ApplyPolicy("limits: {namespaceReplicas: 30}");
  std::vector<int> statuses(16, 429);
  std::vector<std::jthread> clients;
  for (size_t i = 0; i < statuses.size(); ++i) {
    clients.emplace_back([&, i] {
      const std::string name = fmt::format("app-{}", i);
      Value scaler = i % 2 == 0 ? HpaFor(name, name) : ScaledObjectFor(name, name);
      if (i % 2 != 0) scaler.FindMutable("spec")->Set("maxReplicaCount", 5);
      for (int attempt = 0; attempt < 10 && statuses[i] == 429; ++attempt) statuses[i] = Post(scaler).status;
    });
  }
  clients.clear();
  EXPECT_EQ(std::ranges::count(statuses, 201), 6);
  EXPECT_EQ(std::ranges::count(statuses, 403), 10);
}

TEST_F(ClaimsTest, AnHpaWhoseReviewIsTooLargeIsNotLetThrough) {
  Value hpa = HpaFor("orders", "orders");
  // The API server sends each of these on as six bytes.
  const Value pods = Object{{"metric", Object{{"name", std::string(1'300'000, '<')}}},
                            {"target", Object{{"type", "AverageValue"}, {"averageValue", "1"}}}};
  hpa.FindMutable("spec")->Set("metrics", Array(1, Object{{"type", "Pods"}, {"pods", pods}}));
  EXPECT_TRUE(Answers(Post(hpa), 403, "larger than the limit"));
}

TEST_F(ClaimsTest, NoOwnerReferenceOrHeldDeletionGetsPastACap) {
  ApplyPolicy("limits: {maxReplicas: 5}");
  Value scaled_object = ScaledObjectFor("orders", "orders");
  scaled_object.FindMutable("spec")->Set("maxReplicaCount", 5);
  Value hpa = HpaFor("keda-hpa-orders", "orders");
  hpa.FindMutable("metadata")
      ->Set("ownerReferences", Yaml("[{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: orders, uid: "
                                    "a, controller: true}]"));
  for (Value* object : {&scaled_object, &hpa}) {
    object->FindMutable("metadata")->Set("finalizers", Array{"example.com/hold"});
    ASSERT_TRUE(Answers(Post(*object), 201));
  }
  const Value raise_hpa = Yaml("spec: {maxReplicas: 500}");
  EXPECT_TRUE(Answers(cluster_.Call("PATCH", PathOf(hpa), raise_hpa), 403, "max-replicas"));

  // A pause lets KEDA pin the HPA at the paused count, and at no other.
  ASSERT_TRUE(cluster_
                  .Call("PATCH", PathOf(scaled_object),
                        Yaml("metadata: {annotations: {autoscaling.keda.sh/paused-replicas: '3'}}"))
                  .ok());
  EXPECT_TRUE(Answers(cluster_.Call("PATCH", PathOf(hpa), Yaml("spec: {minReplicas: 500, maxReplicas: 500}")),
                      403, "max-replicas"));
  EXPECT_TRUE(
      Answers(cluster_.Call("PATCH", PathOf(hpa), Yaml("spec: {minReplicas: 3, maxReplicas: 3}")), 200));

  for (const auto& [object, raise] :
       {std::pair(hpa, raise_hpa), {scaled_object, Yaml("spec: {maxReplicaCount: 500}")}}) {
    cluster_.Call("DELETE", PathOf(object));
    EXPECT_TRUE(Answers(cluster_.Call("PATCH", PathOf(object), raise), 403, "max-replicas"));
    EXPECT_TRUE(Answers(cluster_.Call("PATCH", PathOf(object), Yaml("metadata: {finalizers: null}")), 200));
  }
}

TEST_F(ClaimsTest, AScalerThatIsBeingDeletedCannotRaiseItsCeiling) {
  ApplyPolicy("limits: {maxReplicas: 100}");
  Value scaled_object = ScaledObjectFor("orders", "orders");
  scaled_object.FindMutable("metadata")->Set("finalizers", Array{"example.com/hold"});
  ASSERT_TRUE(Post(scaled_object).ok());
  const std::string path = PathOf(scaled_object);
  cluster_.Call("DELETE", path);
  const Value pause = Yaml("metadata: {annotations: {autoscaling.keda.sh/paused-replicas: '500'}}");
  EXPECT_TRUE(Answers(cluster_.Call("PATCH", path, pause), 403, "max-replicas"));
  EXPECT_TRUE(Answers(cluster_.Call("PATCH", path, Yaml("metadata: {finalizers: null}")), 200));
}

TEST_F(ClaimsTest, AClaimOutlivesItsReplicaAndIsSweptInTheEnd) {
  const auto doomed = StartAside();
  ASSERT_EQ(Review(*doomed, ScaledObjectFor("ghost", "orders"))["allowed"], Value(true));
  doomed->process().Signal(SIGKILL);
  doomed->process().Wait();
  EXPECT_TRUE(Answers(Post(ScaledObjectFor("rival", "orders")), 403, "retry"));
  EXPECT_TRUE(Answers(Post(ScaledObjectFor("ghost", "orders")), 201));

  ASSERT_TRUE(Post(ScaledObjectFor("recent", "billing")).ok());
  Backdate("orders", cluster::kClaimRetention);
  const auto sweeper = StartAside();
  Await("the sweep", [&] { return cluster_.Call("GET", LeaseOf("orders")).status == 404; });
  EXPECT_EQ(cluster_.Call("GET", LeaseOf("billing")).status, 200);
  EXPECT_TRUE(cluster::Mentions(ToJson(Review(*sweeper, ScaledObjectFor("rival", "orders"))), "ghost"));
}

TEST_F(ClaimsTest, AReplicaThatStartsAfterADeletionKnowsOfIt) {
  const Value first = cluster_.MustCreate(ScaledObjectFor("first", "orders"), ns_);
  cluster_.Call("DELETE", PathOf(first));
  const Value response = Review(*StartAside(), ScaledObjectFor("second", "orders"));
  EXPECT_EQ(response["allowed"], Value(true)) << ToJson(response);
}

TEST_F(ClaimsTest, AReplicaWithStalledWatchesGivesTheRightVerdicts) {
  const Value old_scaler = cluster_.MustCreate(ScaledObjectFor("old", "billing"), ns_);
  cluster::ScriptedServer relay([&](const cluster::ScriptedServer::Request& request) {
    if (cluster::Mentions(request.target, "allowWatchBookmarks")) return cluster::ScriptedServer::Answer();
    const HttpReply reply = Send({.method = request.method,
                                  .port = cluster_.port(),
                                  .path = request.target,
                                  .token = request.token,
                                  .body = request.body});
    return cluster::ScriptedServer::Reply(reply.status, reply.body);
  });
  WriteText(folder_ / "kubeconfig", fmt::format(R"(
current-context: c
contexts: [{{name: c, context: {{cluster: c, user: u}}}}]
clusters: [{{name: c, cluster: {{server: "https://127.0.0.1:{}", insecure-skip-tls-verify: true}}}}]
users: [{{name: u, user: {{token: "{}"}}}}])",
                                                relay.port(), installation_.token()));
  const auto lagging = StartAside(folder_ / "kubeconfig");

  // It has not seen this scaler, but the claim is there.
  const Value first = cluster_.MustCreate(ScaledObjectFor("first", "orders"), ns_);
  const Value refused = Review(*lagging, ScaledObjectFor("second", "orders"));
  EXPECT_EQ(refused["allowed"], Value(false));
  EXPECT_TRUE(cluster::Mentions(refused["status"]["message"].string(), R"(ScaledObject "first")"));
  EXPECT_EQ(lagging->Metric(R"(scalegate_claims_total{result="held")"), 1);

  // Nor has it seen these deletions, or this Deployment.
  cluster_.Call("DELETE", PathOf(first));
  cluster_.Call("DELETE", PathOf(old_scaler));
  cluster_.MustCreate(DeploymentNamed("billing"), ns_);
  for (const char* target : {"orders", "billing"}) {
    const Value response = Review(*lagging, ScaledObjectFor(target, target));
    EXPECT_EQ(response["allowed"], Value(true)) << ToJson(response);
    EXPECT_TRUE(response["warnings"].items().empty()) << ToJson(response);
  }
}

TEST_F(ClaimsTest, WithoutLeasesANewScalerIsToldToRetryAndTheLogSaysWhy) {
  cluster_.MustCreate(Yaml("{apiVersion: v1, kind: ServiceAccount, metadata: {name: reader}}"), ns_);
  const Value binding = cluster_.MustCreate(Yaml(fmt::format(R"(
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {{name: {0}}}
roleRef: {{apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: scalegate}}
subjects: [{{kind: ServiceAccount, name: reader, namespace: {0}}}])",
                                                             ns_)));
  const auto replica = StartAside(cluster_.WriteKubeconfig(cluster_.ServiceAccountToken(ns_, "reader")));
  Await("the permission check", [&] { return replica->Metric("scalegate_missing_permissions") > 0; });
  EXPECT_TRUE(cluster::Mentions(replica->Log(),
                                R"("missing RBAC permission","resource":"leases.coordination.k8s.io")"));
  const Value response = Review(*replica, ScaledObjectFor("first", "orders"));
  EXPECT_EQ(response["allowed"], Value(false));
  EXPECT_EQ(response["status"]["code"], Value(429));
  EXPECT_EQ(response["status"]["details"]["retryAfterSeconds"], Value(1));
  const Value plain = Review(*replica, HpaFor("second", "orders"));
  EXPECT_EQ(plain["allowed"], Value(true));
  EXPECT_TRUE(cluster::Mentions(ToJson(plain["warnings"]), "did not finish its checks"));
  cluster_.Call("DELETE", ControlPlane::CollectionOf(binding) + "/" + ns_);
}

}  // namespace
}  // namespace scalegate::e2e
