// Installing, upgrading and removing scalegate, with helm and with kubectl.

#include <csignal>

#include <fmt/core.h>

#include "certs/x509.h"
#include "tests/e2e/harness.h"

namespace scalegate::e2e {
namespace {

using testing::IsSubstring;

class InstallTest : public testing::Test {
 protected:
  HttpReply CreateFunction(int min, const std::string& ns) const {
    return cluster_.Create(Yaml(fmt::format("{{apiVersion: scalegate.dev/v1alpha1, kind: Function, "
                                            "metadata: {{generateName: f-, finalizers: [example.com/hold]}}, "
                                            "spec: {{runtime: go, scale: {{min: {}}}}}}}",
                                            min)),
                           ns);
  }

  ControlPlane& cluster_ = ControlPlane::Shared();
  const std::string ns_ = cluster_.NewNamespace();
};

TEST_F(InstallTest, FromWarningToEnforcingToUninstalled) {
  Installation installation(cluster_, {"--set=warnOnly=true"});
  Replica& warning = installation.StartReplica();
  installation.AwaitWebhooks();
  EXPECT_EQ(warning.Metric("scalegate_missing_permissions"), 0) << warning.Log();
  const HttpReply warned = CreateFunction(-1, ns_);
  EXPECT_EQ(warned.status, 201) << warned.body;
  EXPECT_EQ(warned.warnings.size(), 1);
  EXPECT_GT(warning.Metric(R"(scalegate_would_deny_total{kind="Function")"), 0);
  EXPECT_PRED_FORMAT2(IsSubstring, R"("would_deny":[")", warning.Log());

  // With no replica left, nothing could restore a bundle that the upgrade blanked.
  installation.StopReplica(warning, SIGKILL);
  EXPECT_EQ(CreateFunction(1, ns_).status, 201);
  const std::vector<std::string> bundles = installation.CaBundles();
  ASSERT_EQ(bundles.size(), kWebhookCount);
  EXPECT_NE(bundles[0], "");
  Must(installation.Upgrade({"--set=warnOnly=false"}));
  EXPECT_EQ(installation.CaBundles(), bundles);

  Replica& enforcing = installation.StartReplica();
  installation.AwaitWebhooks();
  EXPECT_EQ(CreateFunction(-1, ns_).status, 403);

  installation.StopReplica(enforcing, SIGKILL);
  Await("writes to be blocked", [&] { return CreateFunction(1, ns_).status == 500; });
  installation.Uninstall();
  EXPECT_EQ(CreateFunction(1, ns_).status, 201);
}

TEST_F(InstallTest, TheOffSwitchHoldsUntilTheNextUpgrade) {
  Installation installation(cluster_);
  Replica& replica = installation.StartReplica();
  installation.AwaitWebhooks();
  Must(cluster_.Kubectl(
      {"delete", "validatingwebhookconfiguration,mutatingwebhookconfiguration", "scalegate"}));
  Await("the webhooks to be gone", [&] { return CreateFunction(-1, ns_).ok(); });

  // A replica that starts meanwhile becomes ready, and does not switch them on.
  installation.StopReplica(replica, SIGKILL);
  installation.StartReplica();
  EXPECT_EQ(installation.CaBundles().size(), 0);

  Must(cluster_.Kubectl({"apply", "--server-side", "--force-conflicts", "--filename", kOwnCrds}));
  Must(installation.Upgrade({"--reset-then-reuse-values"}));
  installation.AwaitWebhooks();
  EXPECT_EQ(CreateFunction(-1, ns_).status, 403);
}

TEST_F(InstallTest, WithoutTheMutatingWebhookNothingIsChangedUntilItIsAdded) {
  Installation installation(cluster_, {"--set=webhook.mutating=false,kedaVersion=2.16"});
  const Replica& replica = installation.StartReplica();
  Await("a verdict", [&] { return CreateFunction(-1, ns_).status == 403; });
  EXPECT_EQ(CreateFunction(1, ns_).json["spec"], Yaml("{runtime: go, scale: {min: 1}}"));
  EXPECT_EQ(replica.Metric(R"(scalegate_keda_release_info{release="2.16",source="flag"})"), 1);
  EXPECT_EQ(replica.Metric("scalegate_certificate_refresh_failures_total"), 0);

  Must(installation.Upgrade({"--set=webhook.mutating=true"}));
  installation.AwaitWebhooks();
}

TEST_F(InstallTest, FollowsAnUpgradeOfKedaWithAndWithoutItsLabel) {
  const std::string crd = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/scaledobjects.keda.sh";
  const Value original = cluster_.Call("GET", crd).json;
  // The fields that 2.17 brought, and no label.
  ASSERT_TRUE(cluster_
                  .Call("PATCH", crd, Yaml(R"(
metadata: {labels: null}
spec:
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            x-kubernetes-preserve-unknown-fields: true
            properties:
              fallback: {type: object, properties: {behavior: {type: string, enum: [static]}}})"))
                  .ok());
  const auto create_old_style = [&] {
    return cluster_.Create(Yaml(R"(
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: orders}
spec:
  scaleTargetRef: {name: orders}
  minReplicaCount: 1
  triggers: [{type: cpu, metadata: {type: Utilization, value: "70"}}])"),
                           cluster_.NewNamespace());
  };
  Installation installation(cluster_);
  const Replica& replica = installation.StartReplica();
  EXPECT_EQ(replica.Metric(R"(scalegate_keda_release_info{release="2.17",source="schema"})"), 1);
  installation.AwaitWebhooks();
  EXPECT_EQ(create_old_style().message(), "");

  const Object upgrade = {{"metadata", Object{{"labels", original["metadata"]["labels"]}}},
                          {"spec", original["spec"]}};
  ASSERT_TRUE(cluster_.Call("PATCH", crd, upgrade).ok());
  Await("the upgrade",
        [&] { return replica.Metric(R"(scalegate_keda_release_info{release="2.20",source="label"})") == 1; });
  EXPECT_EQ(replica.Metric("scalegate_keda_release_info"), 1);
  EXPECT_PRED_FORMAT2(IsSubstring, R"("release":"2.20")", replica.Log());
  EXPECT_EQ(create_old_style().status, 403);
}

TEST_F(InstallTest, AMountedCertificateIsTrustedAndReloaded) {
  const TemporaryFolder volume;
  const certs::KeyPair authority = *certs::IssueAuthority(certs::CertificateTimeNow(), std::chrono::days(1));
  const auto mount = [&] {
    const certs::KeyPair leaf =
        *certs::IssueLeaf(authority, {kServiceHost}, certs::CertificateTimeNow(), std::chrono::days(1));
    WriteText(volume / "tls.crt", leaf.certificate);
    WriteText(volume / "tls.key", leaf.key);
    return leaf.certificate;
  };
  mount();
  WriteText(volume / "ca.crt", authority.certificate);
  Installation installation(cluster_, {"--set=certificates.source=secret,certificates.secret.name=own",
                                       "--set-file=certificates.secret.caBundle=" + volume / "ca.crt"});
  const Replica& replica = installation.StartReplica({"--cert-dir=" + volume.path()});
  installation.AwaitWebhooks();

  const std::string renewed = mount();
  Await("the renewed certificate", [&] { return replica.Certificate() == renewed; });
  EXPECT_EQ(CreateFunction(-1, ns_).status, 403);
}

// No controller aggregates here, so this does as it would: it adds the roles that a built-in role selects.
TEST_F(InstallTest, WhoeverMayEditANamespaceMayEditItsFunctions) {
  const Installation installation(cluster_, {"--set=webhook.enabled=false"});
  for (const std::string role : {"admin", "edit", "view"}) {
    const Value selector = cluster_.Call("GET", "/apis/rbac.authorization.k8s.io/v1/clusterroles/" + role)
                               .json["aggregationRule"]["clusterRoleSelectors"]
                               .At(0)["matchLabels"];
    const std::string added =
        Must(cluster_.Kubectl({"get", "clusterroles", "--output=jsonpath={.items[0].metadata.name}",
                               fmt::format("--selector=app.kubernetes.io/name=scalegate,{}=true",
                                           selector.members().front().key)}));
    Must(
        cluster_.Kubectl({"create", "rolebinding", role, "--clusterrole", added, "--user", role, "-n", ns_}));
    const auto may = [&](const std::string& verb, const std::string& resource) {
      return cluster_.Kubectl({"auth", "can-i", verb, resource + ".scalegate.dev", "--as", role, "-n", ns_})
                 .status == 0;
    };
    Await("the binding", [&] { return may("list", "functions"); });
    EXPECT_EQ(may("create", "functions"), role != "view");
    EXPECT_FALSE(may("create", "scalingpolicies"));
  }
}

TEST_F(InstallTest, WhatGoesThroughWhileNoReplicaRuns) {
  cluster_.InstallCrds(kOwnCrds);
  const Value held = CreateFunction(1, ns_).json;
  const std::string path =
      fmt::format("{}/{}", ControlPlane::CollectionOf(held, ns_), held["metadata"]["name"].string());
  const Installation installation(cluster_);
  Await("writes to be blocked", [&] { return CreateFunction(1, ns_).status == 500; });

  EXPECT_EQ(CreateFunction(1, "kube-system").status, 201);
  EXPECT_EQ(CreateFunction(1, kSystemNamespace).status, 201);
  EXPECT_EQ(cluster_.Call("DELETE", path).status, 200);
  EXPECT_EQ(cluster_.Call("PATCH", path, Yaml("spec: {scale: {max: 500}}")).status, 500);
  // An operator may rewrite the spec as it drops its finalizer.
  EXPECT_EQ(cluster_.Call("PATCH", path, Yaml("{metadata: {finalizers: null}, spec: {run: {}}}")).status,
            200);

  const HttpReply hpa = cluster_.Create(Yaml(R"(
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: keda-hpa-a
  ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: a, uid: a, controller: true}]
spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}})"),
                                        ns_);
  EXPECT_EQ(hpa.status, 201) << hpa.body;
}

TEST_F(InstallTest, TheServiceAccountReachesOnlyItsOwnObjects) {
  const Installation installation(cluster_);
  const auto status = [&](const std::string& method, const std::string& path,
                          const std::string& body = "{}") {
    return Send({.method = method,
                 .port = cluster_.port(),
                 .path = path,
                 .token = installation.token(),
                 .body = body})
        .status;
  };
  EXPECT_EQ(status("GET", "/apis/apps/v1/deployments"), 200);
  const std::string secrets = "/api/v1/namespaces/scalegate-system/secrets";
  EXPECT_EQ(status("GET", secrets), 403);
  EXPECT_EQ(status("GET", secrets + "/sh.helm.release.v1.scalegate.v1"), 403);
  EXPECT_EQ(status("POST", secrets, R"({"metadata": {"name": "other"}})"), 403);
  EXPECT_EQ(status("GET", "/api/v1/namespaces/default/secrets/scalegate-ca"), 403);
  EXPECT_EQ(status("POST", "/apis/coordination.k8s.io/v1/namespaces/default/leases"), 403);
  EXPECT_EQ(status("PUT", "/apis/apps/v1/namespaces/default/deployments/a/scale"), 403);
  EXPECT_EQ(status("PUT", "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/other"),
            403);
}

TEST_F(InstallTest, TheApiServerAcceptsTheRenderedManifestAndItsPodsAreRestricted) {
  // A copy, since Kustomize refuses the links that Bazel makes.
  const TemporaryFolder folder;
  Must(Execute({"cp", "deploy/kustomization.yaml", "deploy/scalegate.yaml", folder.path()}));
  Must(cluster_.Kubectl({"apply", "--kustomize", folder.path()}));
  const Value deployments =
      cluster_.Call("GET", "/apis/apps/v1/namespaces/scalegate-system/deployments").json;
  EXPECT_EQ(deployments["items"].items().size(), 2);
  const std::string restricted =
      cluster_.NewNamespace({{"pod-security.kubernetes.io/enforce", "restricted"}});
  for (const Value& deployment : deployments["items"].items()) {
    const Value pod = Object{{"apiVersion", "v1"},
                             {"kind", "Pod"},
                             {"metadata", Object{{"name", deployment["metadata"]["name"]}}},
                             {"spec", deployment["spec"]["template"]["spec"]}};
    EXPECT_EQ(cluster_.Create(pod, restricted).message(), "");
  }
  // The namespace and the CRDs stay for the other tests.
  Must(cluster_.Kubectl(
      {"delete", "--filename=deploy/scalegate.yaml", "--selector=app.kubernetes.io/name=scalegate"}));
  Await("the webhooks to be gone", [&] { return CreateFunction(1, ns_).ok(); });
}

TEST_F(InstallTest, TheApiServerAcceptsTheOptionalParts) {
  const std::string manifests = Must(cluster_.Helm(
      {"template", "scalegate", kChart, "--namespace=" + ns_, "--values=tests/deploy/every-option.yaml",
       "--set=serviceMonitor.enabled=false,alerts.enabled=false"}));
  const std::string created =
      Must(cluster_.Kubectl({"create", "--dry-run=server", "--filename=-"}, manifests));
  for (const char* kind : {"networkpolicy", "configmap", "deployment", "validatingwebhookconfiguration"}) {
    EXPECT_PRED_FORMAT2(IsSubstring, kind, created);
  }
}

}  // namespace
}  // namespace scalegate::e2e
