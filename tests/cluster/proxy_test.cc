// The client behind real proxies, all on loopback.

#include <list>

#include <fmt/core.h>

#include "cluster/client/blocking_client.h"
#include "tests/cluster/scripted_server.h"
#include "tests/cluster/support.h"
#include "tests/e2e/network.h"
#include "tests/e2e/process.h"

namespace scalegate::cluster {
namespace {

class ProxyTest : public testing::Test {
 protected:
  ProxyTest() {
    config_.token.text = "abc";
    config_.tls_server_name = "api.test";
    config_.proxy = {.address = {false, "127.0.0.1", port_}, .user = "me", .password = "secret"};
  }

  void Start(const e2e::Arguments& command) {
    processes_.emplace_back(command, e2e::Process::Files{.out = folder_ / "log", .err = folder_ / "log"});
  }
  void StartHttpProxy() {
    e2e::WriteText(folder_ / "conf", fmt::format("Listen 127.0.0.1\nPort {}\nBasicAuth me secret\n", port_));
    Start({"tinyproxy", "-d", "-c", folder_ / "conf"});
  }
  // Once the proxy listens.
  ApiReply Get() const {
    ApiReply reply;
    e2e::Await("the proxy", [&] {
      reply = (*BlockingClient::Create(config_))->Get({"v1", "nodes", "", "a"});
      return !Mentions(reply.error, "Connection refused");
    });
    return reply;
  }

  ScriptedServer server_{[](const ScriptedServer::Request& request) {
                           return ScriptedServer::Reply(request.token == "abc" ? 200 : 401);
                         },
                         "api.test"};
  Config config_ = server_.config();
  const std::string port_ = std::to_string(e2e::ReservePort());
  e2e::TemporaryFolder folder_;
  std::list<e2e::Process> processes_;
};

TEST_F(ProxyTest, TunnelsThroughHttpAndStillVerifiesTheServer) {
  StartHttpProxy();
  EXPECT_EQ(Get().error, "");
  config_.tls_server_name = "other.test";
  EXPECT_TRUE(Mentions(Get().error, "not trusted"));
  config_.proxy->password = "hunter2";
  const std::string error = Get().error;
  EXPECT_TRUE(Mentions(error, "through the proxy 127.0.0.1:" + port_ + ": the proxy answered"));
  EXPECT_FALSE(Mentions(error, "hunter2"));
}

TEST_F(ProxyTest, ForwardsPlainHttpWithoutTheToken) {
  StartHttpProxy();
  Get();
  // It stands in for `kubectl proxy`.
  const int plain = e2e::ReservePort();
  Start({"socat", fmt::format("TCP-LISTEN:{},bind=127.0.0.1,reuseaddr,fork", plain),
         fmt::format("OPENSSL:127.0.0.1:{},verify=0", server_.port())});
  config_.server = {false, "127.0.0.1", std::to_string(plain)};
  e2e::Await("the server's answer", [&] { return Get().status == 401; });
  EXPECT_EQ(server_.requests().back().target, "/api/v1/nodes/a");
}

TEST_F(ProxyTest, TunnelsThroughHttps) {
  StartHttpProxy();
  Get();
  const certs::KeyPair pair =
      *certs::IssueSelfSigned({"127.0.0.1"}, certs::CertificateTimeNow(), std::chrono::hours(1));
  e2e::WriteText(folder_ / "pem", pair.certificate + pair.key);
  config_.proxy->address = {true, "127.0.0.1", std::to_string(e2e::ReservePort())};
  Start({"socat",
         fmt::format("OPENSSL-LISTEN:{},bind=127.0.0.1,reuseaddr,fork,verify=0,cert={}",
                     config_.proxy->address.port, folder_ / "pem"),
         "TCP:127.0.0.1:" + port_});
  EXPECT_TRUE(Mentions(Get().error, "not trusted"));
  config_.certificate_authority.text += pair.certificate;
  EXPECT_EQ(Get().error, "");
}

TEST_F(ProxyTest, TunnelsThroughSocks) {
  Start({"microsocks", "-i", "127.0.0.1", "-p", port_, "-u", "me", "-P", "secret"});
  config_.proxy->socks = true;
  EXPECT_EQ(Get().error, "");
  config_.proxy->password = "hunter2";
  EXPECT_TRUE(Mentions(Get().error, "refused the user or the password"));
  config_.proxy->user = "";
  EXPECT_TRUE(Mentions(Get().error, "needs a user and a password"));
}

}  // namespace
}  // namespace scalegate::cluster
