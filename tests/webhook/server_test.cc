#include "webhook/http/server.h"

#include <atomic>
#include <deque>
#include <future>
#include <thread>

#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <gtest/gtest.h>
#include <openssl/prov_ssl.h>

#include "certs/x509.h"
#include "tests/e2e/process.h"
#include "tests/webhook/client.h"
#include "webhook/http/tls_identity.h"

namespace scalegate::http {
namespace {

using namespace std::chrono_literals;
using e2e::Await;
using test::Client;
using test::Get;
using test::Post;
using test::PostHead;

// Answers with the size of the body. It keeps requests for /hold until they are released.
class SizeService : public Service {
 public:
  awaitable<Response> Serve(Request request) override {
    if (request.path() == "/throw") throw std::runtime_error("out of luck");
    if (request.path() == "/huge") co_return Response{.body = std::string(32 << 20, 'x')};
    if (request.path() != "/hold") co_return Response{.body = std::to_string(request.body.size())};
    boost::asio::steady_timer timer(co_await boost::asio::this_coro::executor);
    const int round = releases_;
    for (++held_; releases_ == round;) {
      timer.expires_after(1ms);
      co_await timer.async_wait(boost::asio::use_awaitable);
    }
    co_return Response{.body = "released"};
  }

  awaitable<Screening> Screen(std::string address) override {
    co_return Screening{
        objects ? std::optional(Refusal(Status::kForbidden, "test", "not " + address)) : std::nullopt,
        std::chrono::steady_clock::now()};
  }

  std::atomic<bool> objects = false;

  void AwaitHeld(size_t count) {
    Await("held requests", [&] { return held_ == count; });
  }

  void Release() {
    held_ = 0;
    ++releases_;
  }

 private:
  std::atomic<size_t> held_ = 0;
  std::atomic<int> releases_ = 0;
};

certs::KeyPair NewPair() { return *certs::IssueSelfSigned({"127.0.0.1"}, certs::CertificateTimeNow(), 1h); }

class ServerTest : public testing::Test {
 protected:
  void TearDown() override { service_.Release(); }

  int Start(Limits limits = {}, ClientAuthentication clients = {}) {
    identity_.emplace(std::move(clients));
    EXPECT_FALSE(identity_->SetCertificate(pair_.certificate, pair_.key));
    server_ = *Server::Start({.limits = limits, .tls = [this] { return identity_->current(); }}, service_,
                             metrics_);
    return server_->port();
  }

  double Metric(std::string_view series) { return test::MetricValue(metrics_.Render(), series); }
  double Dropped(const std::string& reason) {
    return Metric("scalegate_dropped_connections_total{reason=\"" + reason + "\"}");
  }
  void AwaitBuffered(double least) {
    Await("buffered bytes", [&] { return Metric("scalegate_buffered_bytes") >= least; });
  }

  const certs::KeyPair pair_ = NewPair();
  telemetry::Metrics metrics_;
  SizeService service_;
  std::optional<TlsIdentity> identity_;
  std::unique_ptr<Server> server_;
};

TEST_F(ServerTest, ScreensAnOpenConnectionAgainAndRefusesBeforeTheBody) {
  Client client(Start());
  EXPECT_EQ(client.Call(Post("/", "abc")).body, "3");
  service_.objects = true;
  const test::Reply reply = client.Call(PostHead("/", 1 << 20));
  EXPECT_EQ(reply.status, 403);
  EXPECT_EQ(reply.body, "not 127.0.0.1\n");
  EXPECT_TRUE(reply.Has("Connection: close"));
}

TEST_F(ServerTest, KeepsConnectionsAliveAndAnswersPipelinedRequestsInOrder) {
  Client client(Start());
  EXPECT_EQ(client.Call(Post("/", "a")).body, "1");
  client.Send(Post("/", "ab") + Post("/", std::string(1 << 20, 'x')) + Post("/", "abc"));
  for (const char* size : {"2", "1048576", "3"}) EXPECT_EQ(client.Receive().body, size);
  EXPECT_TRUE(client.Call("GET / HTTP/1.1\r\nConnection: close\r\n\r\n").Has("Connection: close"));
  EXPECT_EQ(client.ReadToEnd(), "");
  EXPECT_GT(Limits().idle_timeout, 90s);
}

TEST_F(ServerTest, FollowsHttpOnContinueAndHead) {
  Client client(Start());
  EXPECT_EQ(client.Call("POST / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n").status, 100);
  EXPECT_EQ(client.Call("ab").body, "2");
  client.Send("HEAD / HTTP/1.0\r\n\r\n");
  EXPECT_TRUE(client.ReadToEnd().ends_with("Content-Length: 1\r\nConnection: close\r\n\r\n"));
}

TEST_F(ServerTest, SpeaksTls12AndLaterOnly) {
  const int port = Start();
  EXPECT_EQ(Client(port, {.tls_version = TLS1_3_VERSION}).Call(Get("/")).status, 200);
  EXPECT_EQ(Client(port, {.tls_version = TLS1_2_VERSION}).Call(Get("/")).status, 200);
  EXPECT_FALSE(Client(port, {.tls_version = TLS1_1_VERSION}).connected());
  EXPECT_EQ(Client(port, {.tls = false}).Call(Get("/")).status, 0);
  Await("both to be counted", [&] { return Dropped("handshake") == 2; });
}

TEST_F(ServerTest, SwapsItsCertificateAndKeepsTheLastGoodOne) {
  const int port = Start();
  Client before(port);
  const certs::KeyPair next = NewPair();
  EXPECT_TRUE(identity_->SetCertificate(next.certificate, pair_.key));
  EXPECT_TRUE(identity_->SetCertificate("", ""));
  EXPECT_EQ(Client(port).ServerCertificatePem(), pair_.certificate);
  EXPECT_FALSE(identity_->SetCertificate(next.certificate, next.key));
  EXPECT_EQ(Client(port).ServerCertificatePem(), next.certificate);
  EXPECT_EQ(before.Call(Get("/")).status, 200);
}

TEST_F(ServerTest, VerifiesClientsByAuthorityAndName) {
  const e2e::TemporaryFolder folder;
  const auto issue = [&](const std::string& file, const std::string& name) {
    const test::ClientOptions client{.certificate_file = folder / (file + ".crt"),
                                     .key_file = folder / (file + ".key")};
    e2e::Must(e2e::Execute({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                            "-nodes", "-subj", "/CN=" + name, "-keyout", client.key_file, "-out",
                            client.certificate_file}));
    return client;
  };
  const auto right = issue("right", "kube-apiserver");
  const auto misnamed = issue("misnamed", "someone");
  const auto untrusted = issue("untrusted", "kube-apiserver");
  const int port = Start(
      {},
      {e2e::ReadText(right.certificate_file) + e2e::ReadText(misnamed.certificate_file), {"kube-apiserver"}});
  const auto status = [&](const test::ClientOptions& options) {
    return Client(port, options).Call(Get("/")).status;
  };
  EXPECT_EQ(status(right), 200);
  EXPECT_EQ(status(misnamed), 0);
  EXPECT_EQ(status(untrusted), 0);

  EXPECT_TRUE(identity_->SetClientAuthorities(""));
  EXPECT_TRUE(identity_->SetClientAuthorities("not PEM"));
  EXPECT_EQ(status({}), 0);
  EXPECT_FALSE(identity_->SetClientAuthorities(e2e::ReadText(untrusted.certificate_file)));
  EXPECT_EQ(status(untrusted), 200);
  EXPECT_EQ(status(right), 0);
}

TEST_F(ServerTest, NamesTheLimitEvenToAClientThatSendsEverythingFirst) {
  const int port = Start();
  const test::Reply body = Client(port).Call(Post("/", std::string(20 << 20, 'x')));
  EXPECT_EQ(body.status, 413);
  EXPECT_EQ(body.body, "the body is larger than the limit of 7 MiB\n");
  const test::Reply head =
      Client(port).Call("GET / HTTP/1.1\r\nA: " + std::string(1 << 20, 'a') + "\r\n\r\n");
  EXPECT_EQ(head.status, 431);
  EXPECT_EQ(head.body, "the headers are larger than the limit of 64 KiB\n");
  EXPECT_EQ(Client(port).Call("<hello>\r\n\r\n").status, 400);
  EXPECT_EQ(Client(port).Call(Post("/", std::string(7 << 20, 'x'))).status, 200);
  EXPECT_EQ(Metric(R"(scalegate_refused_requests_total{reason="body_too_large"})"), 1);
}

TEST_F(ServerTest, RefusesAnOversizeBodyThatNeverStarts) {
  EXPECT_EQ(Client(Start()).Call(test::PostHead("/", 20 << 20)).status, 413);
}

TEST_F(ServerTest, AnExceptionFailsOneRequest) {
  Client client(Start());
  EXPECT_EQ(client.Call(Get("/throw")).body, "scalegate failed: out of luck\n");
  EXPECT_EQ(client.Call(Post("/throw", std::string(1 << 20, 'x'))).status, 500);
  EXPECT_EQ(client.Call(Get("/")).status, 200);
}

TEST_F(ServerTest, EndsEveryKindOfStall) {
  const int port = Start({.handshake_timeout = 2s, .idle_timeout = 2s, .transfer_timeout = 500ms});
  Client silent(port, {.tls = false});
  Client idle(port);
  Client in_head(port);
  in_head.Send("POST / HT");
  Client in_body(port);
  in_body.Send(PostHead("/", 10) + "half");
  Client not_reading(port);
  not_reading.Send(Get("/huge"));
  // Progress does not extend the time.
  Client trickling(port);
  trickling.Send(PostHead("/", 1 << 20));
  Await("three refusals", [&] {
    trickling.Send("x");
    return Metric(R"(scalegate_refused_requests_total{reason="timeout"})") == 3;
  });
  for (Client* client : {&in_head, &in_body, &trickling}) EXPECT_EQ(client->Receive().status, 408);
  for (Client* client : {&silent, &idle}) EXPECT_EQ(client->ReadToEnd(), "");
  Await("all to be closed", [&] { return Metric("scalegate_open_connections") == 0; });
  EXPECT_EQ(Dropped("timeout"), 2);
  EXPECT_EQ(Metric("scalegate_buffered_bytes"), 0);
}

TEST_F(ServerTest, MakesRoomByEvictingTheLongestIdleButNeverOneBeingServed) {
  const int port = Start({.connections = 3});
  Client served(port);
  served.Send(Get("/hold"));
  service_.AwaitHeld(1);
  Client oldest(port);
  ASSERT_EQ(oldest.Call(Get("/")).status, 200);
  Client newer(port);
  ASSERT_EQ(newer.Call(Get("/")).status, 200);
  EXPECT_EQ(Client(port).Call(Get("/")).status, 200);
  EXPECT_EQ(oldest.ReadToEnd(), "");
  EXPECT_EQ(newer.Call(Get("/")).status, 200);
  service_.Release();
  EXPECT_EQ(served.Receive().body, "released");
  EXPECT_EQ(Dropped("evicted"), 1);
}

TEST_F(ServerTest, UnfinishedHandshakesEvictOnlyEachOther) {
  const int port = Start({.connections = 10, .handshakes = 4});
  Client established(port);
  ASSERT_EQ(established.Call(Get("/")).status, 200);
  std::deque<Client> silent;
  while (silent.size() < 30) silent.emplace_back(port, test::ClientOptions{.tls = false});
  EXPECT_EQ(Client(port).Call(Get("/")).status, 200);
  EXPECT_EQ(established.Call(Get("/")).status, 200);
  EXPECT_EQ(Dropped("evicted"), 27);
}

TEST_F(ServerTest, AFullPoolRefusesItsLikeAndGivesWayToSmallerRequests) {
  const int port =
      Start({.allowance_bytes = 1000, .pool_bytes = 400'000, .transfer_timeout = 1h, .stall_time = 1h});
  Client hog(port);
  hog.Send(PostHead("/", 399'000) + "x");
  AwaitBuffered(398'000);
  const test::Reply refused = Client(port).Call(Post("/", std::string(300'000, 'x')));
  EXPECT_EQ(refused.status, 429);
  EXPECT_TRUE(refused.Has("Retry-After: 1"));
  EXPECT_EQ(Client(port).Call(Post("/", "small")).status, 200);
  EXPECT_GE(Metric("scalegate_buffered_bytes"), 398'000);
  EXPECT_EQ(Client(port).Call(Post("/", std::string(50'000, 'x'))).status, 200);
  EXPECT_EQ(hog.Receive().status, 429);
}

TEST_F(ServerTest, RepliesThatAreNotReadCountAgainstThePool) {
  const int port = Start({.transfer_timeout = 1h});
  Client not_reading(port);
  not_reading.Send(Get("/huge"));
  AwaitBuffered(30 << 20);
  EXPECT_EQ(Client(port).Call(Get("/huge")).status, 0);
  EXPECT_EQ(not_reading.Receive().body.size(), 32 << 20);
  EXPECT_EQ(Client(port).Call(Get("/")).status, 200);
  EXPECT_EQ(Metric("scalegate_buffered_bytes"), 0);
}

TEST_F(ServerTest, AStalledRequestGivesWayToAnyOther) {
  const int port = Start({.pool_bytes = 8 << 20, .transfer_timeout = 1h, .stall_time = 0s});
  Client stalled(port);
  stalled.Send(PostHead("/", 4 << 20) + "x");
  AwaitBuffered(3 << 20);
  EXPECT_EQ(Client(port).Call(Post("/", std::string(5 << 20, 'x'))).status, 200);
  EXPECT_EQ(stalled.Receive().status, 429);
}

TEST_F(ServerTest, LargeRequestsTakeTurnsWithoutDelayingSmallOnes) {
  const int port = Start({.queue_time = 1h});
  Client first(port);
  Client second(port);
  first.Send(Post("/hold", std::string(1 << 20, 'x')));
  service_.AwaitHeld(1);
  second.Send(Post("/hold", std::string(1 << 20, 'x')));
  Client small(port);
  for (int round = 0; round < 100; ++round) ASSERT_EQ(small.Call(Get("/")).status, 200);
  for (Client* client : {&first, &second}) {
    service_.AwaitHeld(1);
    service_.Release();
    EXPECT_EQ(client->Receive().body, "released");
  }
}

TEST_F(ServerTest, RefusesALargeRequestThatHasWaitedTooLong) {
  Client client(Start({.queue_time = 0s}));
  EXPECT_EQ(client.Call(Post("/", "small")).status, 200);
  EXPECT_EQ(client.Call(Post("/", std::string(1 << 20, 'x'))).status, 429);
}

TEST_F(ServerTest, DrainsWithoutFailingARequest) {
  const int port = Start();
  Client pooled(port);
  Client idle(port);
  Client served(port);
  Client arriving(port);
  served.Send(Get("/hold"));
  service_.AwaitHeld(1);
  arriving.Send(PostHead("/", 2) + "a");

  server_->Drain();
  EXPECT_TRUE(pooled.Call(Get("/")).Has("Connection: close"));
  EXPECT_TRUE(Client(port).Call(Get("/")).Has("Connection: close"));

  const auto stopped = std::async(std::launch::async, [&] { server_->Stop(1h); });
  EXPECT_EQ(idle.ReadToEnd(), "");
  EXPECT_FALSE(Client(port).connected());
  EXPECT_EQ(arriving.Call("b").body, "2");
  service_.Release();
  EXPECT_EQ(served.Receive().body, "released");
}

TEST_F(ServerTest, StopsWaitingForAClientOnceItsPatienceIsOver) {
  Client stalled(Start({.transfer_timeout = 1h}));
  stalled.Send(PostHead("/", 1 << 20) + "x");
  AwaitBuffered(1);
  server_->Stop(0ms);
  EXPECT_EQ(stalled.Receive().status, 0);
}

TEST_F(ServerTest, SaysWhyItCannotListen) {
  const std::string taken = "localhost:" + std::to_string(Start());
  const std::pair<std::string, std::string> kAddresses[] = {{taken, "address already in use"},
                                                            {"9443", "write HOST:PORT"},
                                                            {"127.0.0.1:65536", "write HOST:PORT"},
                                                            {"no name:1", "must be an IP address"}};
  for (const auto& [address, cause] : kAddresses) {
    const std::string message = Server::Start({.address = address}, service_, metrics_).error().message;
    EXPECT_NE(message.find(cause), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace scalegate::http
