// Faults under load, with the chart's own RBAC and webhook configurations.

#include <algorithm>
#include <csignal>
#include <set>

#include "tests/certs/verify.h"
#include "tests/e2e/harness.h"
#include "tests/e2e/load.h"

namespace scalegate::e2e {
namespace {

using namespace std::chrono_literals;

const std::vector<std::string> kNone;
constexpr int kRounds = 6;

class FaultTest : public testing::Test {
 protected:
  void Start(const Arguments& flags = {}) {
    installation_.StartReplicas(2, flags);
    installation_.AwaitWebhooks();
    load_.emplace(cluster_);
    load_->AwaitRounds(kRounds);
  }

  void ExpectThatNoRequestFailed() {
    load_->AwaitRounds(kRounds);
    const Load::Report report = load_->Stop();
    EXPECT_EQ(report.failed, kNone);
    EXPECT_EQ(report.wrong, kNone);
  }

  // The API server keeps its connections, so this shakes hands as it would on a new one.
  void ExpectTrusted(const Replica& replica) const {
    const std::string before = installation_.CaBundles().front();
    const std::string leaf = replica.Certificate();
    const std::string after = installation_.CaBundles().front();
    EXPECT_EQ(certs::Verify(leaf, before + after, kServiceHost, certs::CertificateTimeNow()), "ok");
  }

  static ControlPlane& WithoutCa(ControlPlane& cluster) {
    cluster.Call("DELETE", kCaSecret);
    return cluster;
  }

  ControlPlane& cluster_ = WithoutCa(ControlPlane::Shared());
  Installation installation_{cluster_};
  std::optional<Load> load_;
};

TEST_F(FaultTest, AWorkloadCanBeChangedWhileScalegateIsDown) {
  Replica& replica = installation_.StartReplica();
  installation_.AwaitWebhooks();
  const Arguments in_namespace = {"--namespace=" + cluster_.NewNamespace(), "deployment", "worker"};
  const auto kubectl = [&](Arguments verb, const std::string& last) {
    verb.insert(verb.end(), in_namespace.begin(), in_namespace.end());
    verb.push_back(last);
    return cluster_.Kubectl(verb);
  };
  Must(kubectl({"create"}, "--image=app"));
  // Hanging is the worse way to be down, since the API server then waits for its timeout.
  replica.process().Signal(SIGSTOP);
  EXPECT_EQ(kubectl({"set", "env"}, "A=hung").status, 0);
  installation_.StopReplica(replica, SIGKILL);
  EXPECT_EQ(kubectl({"set", "env"}, "A=gone").status, 0);
}

TEST_F(FaultTest, NoRequestFailsDuringARollingRestart) {
  Start();
  for (int replaced = 0; replaced < 2; ++replaced) {
    installation_.StartReplica();
    EXPECT_EQ(installation_.StopReplica(installation_.replicas().front(), SIGTERM), 0);
    load_->AwaitRounds(kRounds);
  }
  ExpectThatNoRequestFailed();
}

TEST_F(FaultTest, NoRequestFailsWhileTheAuthorityAndTheLeavesRotate) {
  Start({"--ca-lifetime=2m", "--cert-lifetime=30s"});
  const std::string first_authority = installation_.CaBundles().front();

  // A CA near the end of its life takes the place of the first, so the rotation starts at once.
  const certs::KeyPair aged = *certs::IssueAuthority(certs::CertificateTimeNow() - 90h, 100h);
  const Object data = {{"tls.crt", aged.certificate}, {"tls.key", aged.key}};
  ASSERT_TRUE(cluster_.Call("PATCH", kCaSecret, Object{{"stringData", data}}).ok());

  // Dropping the first CA changes the bundle, which makes the API server connect anew too.
  std::set<std::string> leaves;
  Await("the first CA to be dropped, and each leaf to be replaced and renewed", [&] {
    for (const Replica& replica : installation_.replicas()) {
      ExpectTrusted(replica);
      leaves.insert(replica.Certificate());
    }
    const std::vector<std::string> bundles = installation_.CaBundles();
    return leaves.size() >= 6 && std::none_of(bundles.begin(), bundles.end(), [&](const std::string& bundle) {
             return bundle.find(first_authority) != std::string::npos;
           });
  });
  ExpectThatNoRequestFailed();
}

TEST_F(FaultTest, NoVerdictIsWrongAcrossARestartOfTheApiServer) {
  Start();
  cluster_.KillApiServer();
  cluster_.StartApiServer();
  load_->AwaitRounds(3 * kRounds);
  const Load::Report report = load_->Stop();
  EXPECT_NE(report.failed, kNone);
  EXPECT_EQ(report.wrong, kNone);
  for (Replica& replica : installation_.replicas()) replica.AwaitReady();
}

}  // namespace
}  // namespace scalegate::e2e
