// An upgrade from the previous release, by the steps in docs/install.md.

#include <csignal>
#include <cstdlib>

#include <fmt/core.h>

#include "base/base64.h"
#include "certs/x509.h"
#include "document/json/json.h"
#include "tests/e2e/harness.h"

namespace scalegate::e2e {
namespace {

constexpr const char* kStored = "--filename=tests/e2e/previous_release/stored.yaml";

// The source of the previous release is not here, so by default today's binary runs under its chart.
Release PreviousRelease() {
  const char* binary = std::getenv("SCALEGATE_PREVIOUS_BINARY");
  return {"tests/e2e/previous_release/chart", binary != nullptr ? binary : ScalegateBinary()};
}

class UpgradeTest : public testing::Test {
 protected:
  void ApplyCrds(const std::string& chart) const {
    Must(cluster_.Kubectl({"apply", "--server-side", "--force-conflicts", "--filename", chart + "/crds"}));
    cluster_.InstallCrds(chart + "/crds");
  }
  // In the format of the previous release. Its own would have expired one day.
  certs::KeyPair StoreAuthority() const {
    certs::KeyPair authority = *certs::IssueAuthority(certs::CertificateTimeNow(), std::chrono::days(365));
    cluster_.Call("DELETE", kCaSecret);
    Value secret = Yaml("{apiVersion: v1, kind: Secret, metadata: {name: scalegate-ca}}");
    secret.Set("data", Object{{"tls.crt", EncodeBase64(authority.certificate)},
                              {"tls.key", EncodeBase64(authority.key)}});
    cluster_.MustCreate(secret, kSystemNamespace);
    return authority;
  }
  Value StoredObjects() const {
    return *ParseJson(Must(cluster_.Kubectl({"get", "--namespace", ns_, kStored, "--output=json"})));
  }
  HttpReply PatchFunction(const std::string& name, const std::string& patch) const {
    return cluster_.Call("PATCH",
                         fmt::format("/apis/scalegate.dev/v1alpha1/namespaces/{}/functions/{}", ns_, name),
                         Yaml(patch));
  }
  void TearDown() override { cluster_.Call("DELETE", "/apis/scalegate.dev/v1alpha1/scalingpolicies/stored"); }

  ControlPlane& cluster_ = ControlPlane::Shared();
  const std::string ns_ = cluster_.NewNamespace({{"upgrade", "tested"}});
};

TEST_F(UpgradeTest, KeepsFunctionsPoliciesAndTheCa) {
  ApplyCrds(PreviousRelease().chart);
  Must(cluster_.Kubectl({"create", "--namespace", ns_, kStored}));
  // kubectl now owns the defaults, where a webhook's have no manager.
  ASSERT_TRUE(PatchFunction("hello", "metadata: {managedFields: [{}]}").ok());
  Installation installation(cluster_, {"--set=replicaCount=3"}, PreviousRelease());
  const certs::KeyPair authority = StoreAuthority();
  Replica& old = installation.StartReplica();
  installation.AwaitWebhooks();
  const Value objects = StoredObjects();
  const Value secret = cluster_.Call("GET", kCaSecret).json;
  EXPECT_EQ(installation.CaBundles(), std::vector<std::string>(5, authority.certificate));

  ApplyCrds(kChart);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "--reset-then-reuse-values",
                      installation.Upgrade({"--reuse-values"}).err);
  Must(installation.Upgrade({"--reset-then-reuse-values"}));
  EXPECT_EQ(PatchFunction("hello", "spec: {scale: {max: 21}}").status, 403)
      << "the old replica still answers";
  const Replica& replica = installation.StartReplica();
  installation.StopReplica(old, SIGKILL);
  installation.AwaitWebhooks();
  EXPECT_EQ(replica.Metric("scalegate_missing_permissions"), 0) << replica.Log();
  EXPECT_EQ(replica.Metric(R"(scalegate_policies{state="invalid"})"), 0) << replica.Log();
  EXPECT_EQ(StoredObjects(), objects);
  EXPECT_EQ(cluster_.Call("GET", kCaSecret).json, secret);
  Await("every webhook to trust the old CA", [&] {
    const std::vector<std::string> bundles = installation.CaBundles();
    return bundles == std::vector<std::string>(bundles.size(), authority.certificate);
  });
  const Value deployment =
      cluster_.Call("GET", "/apis/apps/v1/namespaces/scalegate-system/deployments/scalegate").json;
  EXPECT_EQ(deployment["spec"]["replicas"], Value(3));

  const std::unique_ptr<Replica> audit = installation.StartAudit();
  Await("an audit", [&] { return audit->Metric("scalegate_audit_objects") >= 2; });
  EXPECT_EQ(audit->Metric("scalegate_audit_forbidden_resources"), 0) << audit->Log();

  // The policy's limit and expression hold, and the old record still tells which values were injected.
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "[max-replicas]",
                      PatchFunction("hello", "spec: {scale: {max: 21}}").message());
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "kept warm",
                      PatchFunction("hello", "spec: {scale: {min: 6}}").message());
  for (const Value& stored : objects["items"].items().first(2)) {
    const std::string name(stored["metadata"]["name"].string());
    EXPECT_EQ(PatchFunction(name, "metadata: {labels: {a: b}}").json["spec"], stored["spec"]) << name;
  }
  const HttpReply moved = PatchFunction("hello", "spec: {deployer: raw}");
  EXPECT_EQ(moved.status, 200) << moved.body;
  EXPECT_TRUE(moved.json["spec"]["scale"]["keda"].is_null()) << moved.body;
}

}  // namespace
}  // namespace scalegate::e2e
