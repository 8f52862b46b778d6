#include "cluster/client/kubeconfig.h"

#include <cstdlib>
#include <map>

#include <fmt/core.h>
#include <sys/stat.h>

#include "base/timestamp.h"
#include "cluster/client/exec_plugin.h"
#include "cluster/client/kube_credentials.h"
#include "tests/cluster/support.h"
#include "tests/e2e/process.h"

namespace scalegate::cluster {
namespace {

using e2e::WriteText;

class KubeconfigTest : public testing::Test {
 protected:
  KubeconfigTest() {
    for (const char* name :
         {"KUBECONFIG", "KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT", "HTTPS_PROXY", "https_proxy",
          "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy"})
      Set(name, "");
    Set("HOME", folder_.path());
  }
  ~KubeconfigTest() override {
    for (const auto& [name, value] : saved_) setenv(name.c_str(), value.c_str(), 1);
  }

  void Set(const char* name, const std::string& value) {
    saved_.emplace(name, std::getenv(name) != nullptr ? std::getenv(name) : "");
    setenv(name, value.c_str(), 1);
  }
  std::string Write(const std::string& name, const std::string& text) {
    WriteText(folder_ / name, text);
    return folder_ / name;
  }
  static std::string Kubeconfig(const std::string& cluster, const std::string& user) {
    return fmt::format(
        "current-context: dev\ncontexts: [{{name: dev, context: {{cluster: c, user: u, namespace: shop}}}}]\n"
        "clusters: [{{name: c, cluster: {{{}}}}}]\nusers: [{{name: u, user: {{{}}}}}]\n",
        cluster, user);
  }
  Result<Config> Load(const std::string& cluster, const std::string& user) {
    return LoadKubeconfig({Write("config", Kubeconfig(cluster, user))});
  }
  static ExecPlugin Shell(const std::string& script) {
    return {.api_version = "client.authentication.k8s.io/v1",
            .command = "sh",
            .args = {"-c", script},
            .may_prompt = false};
  }

  e2e::TemporaryFolder folder_;
  std::map<std::string, std::string> saved_;
};

TEST_F(KubeconfigTest, ResolvesPathsAgainstTheFileAndPrefersData) {
  const auto config =
      Load("server: 'https://a.test', certificate-authority: pki/ca.crt, tls-server-name: api",
           "tokenFile: /run/token, client-certificate: x, client-certificate-data: Y2VydA==");
  ASSERT_TRUE(config) << config.error().message;
  EXPECT_EQ(config->certificate_authority.file, folder_ / "pki/ca.crt");
  EXPECT_EQ(config->token.file, "/run/token");
  EXPECT_EQ(*config->client_certificate.Load(), "cert");
  EXPECT_EQ(config->tls_server_name, "api");
  EXPECT_EQ(config->ns, "shop");
}

TEST_F(KubeconfigTest, MergesAListInWhichTheFirstDefinitionWins) {
  mkdir((folder_ / "more").c_str(), 0700);
  const std::string first =
      Write("a", "current-context: dev\nclusters: [{name: c, cluster: {server: 'https://first.test'}}]");
  const std::string second = Write("more/b", Kubeconfig("server: 'https://second.test'", "tokenFile: token"));
  Set("KUBECONFIG", folder_ / "missing::" + Write("empty", "") + ":" + first + ":" + second);
  const auto config = LoadKubeconfig({});
  ASSERT_TRUE(config) << config.error().message;
  EXPECT_EQ(config->server.host, "first.test");
  EXPECT_EQ(config->token.file, folder_ / "more/token");
  EXPECT_TRUE(Mentions(LoadKubeconfig({.context = "dew"}).error().message,
                       R"(no context "dew"; did you mean "dev"?)"));
}

TEST_F(KubeconfigTest, FallsBackToTheHomeFolder) {
  EXPECT_TRUE(Mentions(LoadKubeconfig({}).error().message, "found no kubeconfig"));
  EXPECT_TRUE(Mentions(LoadKubeconfig({folder_ / "nope"}).error().message, "nope: No such file"));
  mkdir((folder_ / ".kube").c_str(), 0700);
  Write(".kube/config", Kubeconfig("server: 'https://home.test'", ""));
  EXPECT_EQ(LoadKubeconfig({})->server.host, "home.test");
}

TEST_F(KubeconfigTest, ChoosesAProxyAsKubectlDoes) {
  Set("https_proxy", "me:p%40ss@proxy.test:3128");
  Set("NO_PROXY",
      "Corp.test, .sub.test,*.star.test,port.test:6443,10.1.0.0/17,192.0.2.7,fd00::/8,[2001:db8::1]:443,");
  const auto proxy_for = [&](const std::string& server) {
    return Load("server: '" + server + "'", "")->proxy;
  };
  for (const char* server :
       {"corp.test", "a.CORP.test", "a.sub.test", "a.star.test", "port.test:6443", "10.1.127.9",
        "192.0.2.7:1", "[fd12::1]", "[2001:db8::1]", "localhost", "127.0.0.2", "[::1]", "http://a.test"}) {
    EXPECT_FALSE(proxy_for(server)) << server;
  }
  for (const char* server : {"acorp.test", "sub.test", "star.test", "port.test", "10.1.128.9", "192.0.2.70",
                             "[2001:db8::1]:6443"}) {
    EXPECT_TRUE(proxy_for(server)) << server;
  }
  const Proxy proxy = proxy_for("a.test").value();
  EXPECT_EQ(proxy.user + " " + proxy.password + " " + proxy.address.Authority(), "me p@ss proxy.test:3128");

  Set("NO_PROXY", "*");
  EXPECT_FALSE(proxy_for("a.test"));
  EXPECT_EQ(Load("server: localhost, proxy-url: 'socks5://b.test'", "")->proxy->address.Authority(),
            "b.test:1080");
}

TEST_F(KubeconfigTest, RefusesByNameAndQuotesNoSecret) {
  const std::string server = "server: 'https://a.test'";
  const struct {
    std::string cluster, user, says;
  } cases[] = {
      {server + ", proxy-url: 'ftp://me:hunter2@b.test'", "", "proxy-url is not a URL"},
      {server, "auth-provider: {name: oidc}", "sets auth-provider"},
      {server, "username: me, password: hunter2", "sets username"},
      {server, "as: admin", "sets as,"},
      {server, "client-key-data: hunter2!", "client-key-data is not base64"},
      {server, "exec: {command: x}", "needs a command and an apiVersion"},
      {server, "token: *hunter2", "config:4: not valid YAML"},
      {server + ", insecure-skip-tls-verify: true, certificate-authority: ca", "", "remove one"},
      {"server: 'https://me:hunter2@a.test'", "", "not a URL"},
      {"", "", "not a URL"},
  };
  for (const auto& test : cases) {
    const auto config = Load(test.cluster, test.user);
    EXPECT_TRUE(Mentions(config.error().message, test.says));
    EXPECT_FALSE(Mentions(config.error().message, "hunter2"));
  }
}

TEST_F(KubeconfigTest, ReadsServerUrls) {
  const std::pair<const char*, const char*> cases[] = {{"https://a.test", "tls a.test:443"},
                                                       {"http://127.0.0.1:8001/", "plain 127.0.0.1:8001"},
                                                       {"a.test:6443", "tls a.test:6443"},
                                                       {"https://[::1]:6443", "tls [::1]:6443"},
                                                       {"https://a.test/k8s/c-1/", "tls a.test:443/k8s/c-1"},
                                                       {"ftp://a.test", ""},
                                                       {"https://a.test:99999", ""},
                                                       {"https://a%0D%0Ab", ""},
                                                       {"https://a b", ""}};
  for (const auto& [text, expected] : cases) {
    const Result<ServerUrl> url = ParseServerUrl(text);
    EXPECT_EQ(url ? (url->tls ? "tls " : "plain ") + url->Authority() + url->path_prefix : "", expected)
        << text;
  }
}

TEST_F(KubeconfigTest, ReadsTheServiceAccount) {
  EXPECT_FALSE(IsInCluster());
  Set("KUBERNETES_SERVICE_HOST", "::1");
  Set("KUBERNETES_SERVICE_PORT", "443");
  EXPECT_TRUE(
      Mentions(LoadInClusterConfig(folder_.path()).error().message, "mount the service account's token"));
  Write("token", "abc");
  Write("namespace", "scalegate-system\n");
  const auto config = LoadInClusterConfig(folder_.path());
  EXPECT_EQ(config->server.Authority(), "[::1]:443");
  EXPECT_EQ(config->ns, "scalegate-system");
  EXPECT_EQ(config->certificate_authority.file, folder_ / "ca.crt");
}

TEST_F(KubeconfigTest, RereadsATokenFileEveryMinuteAndSendsNoTokenInTheClear) {
  const auto credentials = Credentials::Load({.token = {.file = Write("token", "abc\n")}}, nullptr);
  EXPECT_EQ(credentials->bearer_token(), "abc");
  EXPECT_LE(credentials->renew_at(), std::chrono::system_clock::now() + std::chrono::minutes(1));
  EXPECT_EQ(Credentials::Load({.server = {.tls = false}, .token = {"abc"}}, nullptr)->bearer_token(), "");
  EXPECT_TRUE(Mentions(Credentials::Load({.token = {"a\r\nX: y"}}, nullptr).error().message, "line break"));
  EXPECT_TRUE(
      Mentions(Credentials::Load({.certificate_authority = {"junk"}}, nullptr).error().message, "no PEM"));
}

TEST_F(KubeconfigTest, RunsAPluginWithItsArgumentsEnvironmentAndCluster) {
  chmod(Write("login", R"(#!/bin/sh
printf %s "$KUBERNETES_EXEC_INFO" > "$0.info"
printf '{"apiVersion": "v", "kind": "ExecCredential", "status": {"token": "%s-%s", "expirationTimestamp": "2031-01-01T01:00:00+01:00"}}' "$1" "$REALM"
)")
            .c_str(),
        0700);
  const auto config =
      Load("server: 'https://a.test'",
           "exec: {apiVersion: v, command: ./login, args: ['$a b'], env: [{name: REALM, value: r}], "
           "provideClusterInfo: true, interactiveMode: Never}");
  const auto credential = RunExecPlugin(*config->exec);
  ASSERT_TRUE(credential) << credential.error().message;
  EXPECT_EQ(credential->token, "$a b-r");
  EXPECT_EQ(FormatTimestamp(*credential->expires), "2031-01-01T00:00:00.000000Z");
  const Value info = *ParseJson(e2e::ReadText(folder_ / "login.info"));
  EXPECT_EQ(ToJson(info["spec"]), R"({"interactive":false,"cluster":{"server":"https://a.test"}})");
}

TEST_F(KubeconfigTest, SaysWhyAPluginFailedWithoutItsOutput) {
  const std::pair<ExecPlugin, const char*> cases[] = {
      {Shell("echo hunter2; exit 3"), "failed with status 3"},
      {Shell("echo hunter2"), "did not print an ExecCredential"},
      {Shell("exec yes hunter2"), "more than 1 MiB"},
      {Shell(R"(echo '{"kind": "ExecCredential", "apiVersion": "v0"}')"), "did not answer in"},
      {Shell(R"(echo '{"kind": "ExecCredential", "apiVersion": "client.authentication.k8s.io/v1"}')"),
       "neither"},
      {{.command = folder_ / "absent", .install_hint = "install it"},
       "No such file or directory; install it"}};
  for (const auto& [plugin, says] : cases) {
    const std::string message = RunExecPlugin(plugin).error().message;
    EXPECT_TRUE(Mentions(message, says));
    EXPECT_FALSE(Mentions(message, "hunter2"));
  }
  EXPECT_TRUE(Mentions(RunExecPlugin(Shell("exec sleep 600"), std::chrono::milliseconds(50)).error().message,
                       "in time"));
}

TEST(TimestampTest, ReadsRfc3339) {
  const std::pair<const char*, const char*> cases[] = {
      {"2030-01-02T03:04:05Z", "2030-01-02T03:04:05.000000Z"},
      {"2030-01-02T03:04:05.123456789-02:30", "2030-01-02T05:34:05.123456Z"},
      {"9999-12-31T23:59:59Z", "2200-01-01T00:00:00.000000Z"},
      {"2030-01-02T03:04:05", ""},
      {"2030-02-30T03:04:05Z", ""},
      {"2030-01-02T24:04:05Z", ""},
      {"2030-01-02T03:04:05.Z", ""},
      {"2030-01-02T03:04:05+02", ""},
      {"2030-01-02T03:04:05Zx", ""},
      {"", ""}};
  for (const auto& [text, expected] : cases) {
    const std::optional<WallTime> time = ParseTimestamp(text);
    EXPECT_EQ(time ? FormatTimestamp(*time) : "", expected) << text;
  }
}

}  // namespace
}  // namespace scalegate::cluster
