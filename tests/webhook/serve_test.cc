// The built binary, as an operator meets it.
#include <csignal>
#include <filesystem>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/text.h"
#include "document/json/json.h"
#include "tests/e2e/network.h"
#include "tests/webhook/client.h"
#include "tests/webhook/reviews.h"
#include "tests/webhook/served_process.h"
#include "webhook/process.h"

namespace scalegate::test {
namespace {

Reply Validate(const ServedProcess& server, const Value& object) {
  return Client(server.port()).Call(Post("/validate", ToJson(Review(object))));
}

TEST(Serve, StandaloneJudgesWithoutAClusterAndStopsOnSigint) {
  ServedProcess server(Serve());
  const Value broken = Json(R"({"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObject",
    "metadata": {"name": "orders", "namespace": "shop"}, "spec": {"scaleTargetRef": {"name": "orders"}}})");
  EXPECT_EQ(Json(Validate(server, broken).body)["response"]["allowed"], Value(false));
  EXPECT_NE(server.Log().find("running without a cluster"), std::string::npos);
  EXPECT_TRUE(server.IsReady());
  EXPECT_GT(server.Metric("process_resident_memory_bytes"), 1 << 20);

  server.process().Signal(SIGINT);
  EXPECT_EQ(server.process().Wait(), 0);
}

TEST(Serve, OnSigtermFailsReadinessButServesUntilTheDelayEnds) {
  ServedProcess server(Serve({"--shutdown-delay=1h"}));
  server.process().Signal(SIGTERM);
  e2e::Await("the drain", [&] { return server.Log().find("shutting down") != std::string::npos; });
  EXPECT_FALSE(server.IsReady());
  EXPECT_EQ(Client(server.admin_port(), {.tls = false}).Call(Get("/healthz")).status, 200);
  const Reply reply = Validate(server, ScaledObject("shop", "orders"));
  EXPECT_EQ(reply.status, 200);
  EXPECT_TRUE(reply.Has("Connection: close"));
  server.process().Signal(SIGTERM);
  EXPECT_EQ(server.process().Wait(), 0);
}

TEST(Serve, IsNeitherReadyNorJudgingWhileItsClusterIsAway) {
  const e2e::TemporaryFolder folder;
  e2e::Must(e2e::Execute({"openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj",
                          "/CN=scalegate", "-keyout", folder / "tls.key", "-out", folder / "tls.crt"}));
  e2e::WriteText(folder / "kubeconfig", fmt::format(R"(
current-context: away
contexts: [{{name: away, context: {{cluster: away}}}}]
clusters: [{{name: away, cluster: {{server: "https://127.0.0.1:{}"}}}}])",
                                                    e2e::ReservePort()));
  ServedProcess server(
      Serve({"--kubeconfig=" + folder / "kubeconfig", "--cert-dir=" + folder.path(), "--shutdown-delay=0s"}));
  EXPECT_FALSE(server.IsReady());
  const Reply reply = Validate(server, ScaledObject("shop", "orders"));
  EXPECT_EQ(reply.status, 503);
  EXPECT_TRUE(reply.Has("Retry-After: 1"));
  server.process().Signal(SIGTERM);
  EXPECT_EQ(server.process().Wait(), 0);
}

TEST(Serve, WarnOnlyDeniesNothing) {
  const ServedProcess server(Serve({"--warn-only"}));
  const Value response = Json(
      Validate(server, With(ScaledObject("shop", "orders"), "spec.minReplicaCount", 30)).body)["response"];
  EXPECT_EQ(response["allowed"].boolean(), true);
  EXPECT_FALSE(response["warnings"].items().empty());
}

TEST(Serve, RefusesBadFlagsByName) {
  const std::pair<std::string, std::string> kFlags[] = {
      {"--threads=0", R"(--threads is "0", but must be from 1 to 64)"},
      {"--shutdown-delay=5", "--shutdown-delay is \"5\", but must be a duration"},
      {"--namespace=a/b", "--namespace is \"a/b\""},
      {"--client-name=kube-apiserver", "--client-name needs --client-ca"},
      {"--client-ca=/dev/null", "/dev/null"},
      {"--context=other", "--standalone cannot be used with"},
      {"--kubeconfig=absent.yaml", "absent.yaml"},
      {"--cert-dir=absent", "absent/tls"},
      {"--admin-listen=nowhere", R"(cannot listen on "nowhere")"},
  };
  for (const auto& [flag, message] : kFlags) {
    const e2e::Output output = e2e::Execute(Serve({flag}));
    EXPECT_EQ(output.status, 2) << flag;
    EXPECT_NE(output.err.find(message), std::string::npos) << output.err;
  }
}

TEST(CpuQuota, IsTheTightestOfTheGroupAndItsAncestorsRoundedUp) {
  const e2e::TemporaryFolder root;
  std::filesystem::create_directories(root / "pods/pod");
  std::filesystem::create_directories(root / "cpu");
  e2e::WriteText(root / "pods/pod/cpu.max", "max 100000\n");
  EXPECT_EQ(webhook::CpuQuota(root.path(), "0::/pods/pod\n"), std::nullopt);
  e2e::WriteText(root / "pods/cpu.max", "250000 100000\n");
  EXPECT_EQ(webhook::CpuQuota(root.path(), "0::/pods/pod\n"), 3);
  e2e::WriteText(root / "cpu.max", "10000 100000\n");
  EXPECT_EQ(webhook::CpuQuota(root.path(), "0::/\n"), 1);

  constexpr std::string_view kVersion1 = "5:memory:/pods\n4:cpu,cpuacct:/not/mounted\n";
  e2e::WriteText(root / "cpu/cpu.cfs_period_us", "100000\n");
  e2e::WriteText(root / "cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(webhook::CpuQuota(root.path(), kVersion1), std::nullopt);
  e2e::WriteText(root / "cpu/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(webhook::CpuQuota(root.path(), kVersion1), 2);
}

}  // namespace
}  // namespace scalegate::test
