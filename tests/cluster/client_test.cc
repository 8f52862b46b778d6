#include <atomic>
#include <random>
#include <stdexcept>

#include <fmt/core.h>

#include "cluster/client/blocking_client.h"
#include "cluster/client/list_splitter.h"
#include "cluster/client/response_reader.h"
#include "cluster/client/snapshot.h"
#include "cluster/cluster.h"
#include "tests/cluster/run_to_end.h"
#include "tests/cluster/scripted_server.h"
#include "tests/cluster/support.h"
#include "tests/e2e/process.h"

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;
using Answer = ScriptedServer::Answer;
using Received = ScriptedServer::Request;

constexpr auto Reply = [](int status, const std::string& body = "{}", const std::string& header = "") {
  return ScriptedServer::Reply(status, body, header);
};
constexpr const char* kChunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";

ResourcePath Orders() { return {"apps/v1", "deployments", "shop", "orders"}; }

std::unique_ptr<BlockingClient> Connect(const Config& config, std::chrono::milliseconds timeout = 30s) {
  return *BlockingClient::Create(config, timeout);
}

// Gives each answer in turn, and the last for ever.
ScriptedServer::Script InTurn(std::vector<Answer> answers) {
  return [answers, next = std::make_shared<std::atomic<size_t>>()](const Received&) {
    return answers[std::min((*next)++, answers.size() - 1)];
  };
}

std::string Chunk(const std::string& bytes) { return fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes); }

std::string ListOf(const std::string& items, const std::string& token = "") {
  return fmt::format(R"({{"metadata": {{"resourceVersion": "7", "continue": "{}"}}, "items": [{}]}})", token,
                     items);
}

TEST(ClientTest, SendsEveryVerbOverOneConnection) {
  ScriptedServer server(InTurn({Reply(200, R"({"metadata": {"name": "orders", "managedFields": [{}]}})")}));
  Config config = server.config();
  config.token.text = "abc";
  config.server.path_prefix = "/k8s";
  const auto client = Connect(config);
  EXPECT_TRUE(Mentions(ToJson(client->Get(Orders()).body), "managedFields"));
  EXPECT_EQ(ToJson(client->Update({"v1", "nodes", "", "a b?#\r\n"}, Object{{"b", 2}}).body),
            R"({"metadata":{"name":"orders"}})");
  client->Apply(Orders(), Object{{"c", 3}});
  std::string seen;
  for (const Received& request : server.requests()) {
    seen += fmt::format("{} {} {} {} {}\n", request.connection, request.token, request.method, request.target,
                        request.body);
  }
  EXPECT_EQ(
      seen,
      "1 abc GET /k8s/apis/apps/v1/namespaces/shop/deployments/orders \n"
      "1 abc PUT /k8s/api/v1/nodes/a%20b%3F%23%0D%0A {\"b\":2}\n"
      "1 abc PATCH /k8s/apis/apps/v1/namespaces/shop/deployments/orders?fieldManager=scalegate {\"c\":3}\n");
}

TEST(ClientTest, NeverAsksForANameThatIsAnotherPath) {
  ScriptedServer server(InTurn({Reply(200)}));
  const auto client = Connect(server.config());
  for (const char* name : {"..", ".", "orders/status", "../secrets/a", "a%2Fb"}) {
    EXPECT_TRUE(client->Get({"apps/v1", "deployments", "shop", name}).not_found()) << name;
  }
  for (const char* version : {"v1/namespaces/shop/secrets", "../v1", "/v1", ""}) {
    EXPECT_TRUE(client->Get({version}).not_found()) << version;
  }
  EXPECT_TRUE(server.requests().empty());
}

TEST(ClientTest, VerifiesTheServer) {
  ScriptedServer server(InTurn({Reply(200)}), "api.test");
  ScriptedServer stranger(InTurn({Reply(200)}), "api.test");
  Config config = server.config();
  EXPECT_TRUE(Mentions(Connect(config)->Get(Orders()).error, "not trusted: IP address mismatch"));
  config.tls_server_name = "other.test";
  EXPECT_TRUE(Mentions(Connect(config)->Get(Orders()).error, "not trusted: hostname mismatch"));
  config.tls_server_name = "api.test";
  EXPECT_TRUE(Connect(config)->Get(Orders()).ok());
  config.server = stranger.config().server;
  EXPECT_TRUE(Mentions(Connect(config)->Get(Orders()).error, "not trusted"));
  EXPECT_TRUE(stranger.requests().empty());
  config.certificate_authority = {};
  config.skip_tls_verify = true;
  EXPECT_TRUE(Connect(config)->Get(Orders()).ok());
}

TEST(ClientTest, ShowsAClientCertificate) {
  ScriptedServer server(
      [](const Received& request) { return Reply(request.has_client_certificate ? 200 : 403); });
  const auto issue = [] { return *certs::IssueSelfSigned({"me"}, certs::CertificateTimeNow(), 1h); };
  const certs::KeyPair pair = issue();
  Config config = server.config();
  config.client_certificate.text = pair.certificate;
  config.client_key.text = pair.key;
  EXPECT_TRUE(Connect(config)->Get(Orders()).ok());
  config.client_key.text = issue().key;
  EXPECT_TRUE(Mentions(BlockingClient::Create(config).error().message, "does not belong"));
}

TEST(ClientTest, RereadsARefusedToken) {
  ScriptedServer server([](const Received& request) { return Reply(request.token == "new" ? 200 : 401); });
  e2e::TemporaryFolder folder;
  Config config = server.config();
  config.token.file = folder / "token";
  e2e::WriteText(config.token.file, "old");
  EXPECT_EQ(Connect(config)->Get(Orders()).status, 401);
  const auto client = Connect(config);
  e2e::WriteText(config.token.file, "new");
  EXPECT_TRUE(client->Get(Orders()).ok());
}

TEST(ClientTest, RunsThePluginAgainOnlyOnceItsTokenHasExpired) {
  ScriptedServer server(InTurn({Reply(200)}));
  e2e::TemporaryFolder folder;
  Config config = server.config();
  // The first token expired in 2001, and the second lasts until 2102.
  const char* script =
      R"sh(echo >> "$0"; n=$(wc -l < "$0"); printf '{"apiVersion": "v", "kind": "ExecCredential",
      "status": {"token": "t%s", "expirationTimestamp": "2%s0%s-01-01T00:00:00Z"}}' "$n" "$((n - 1))" "$n")sh";
  config.exec = {
      .api_version = "v", .command = "sh", .args = {"-c", script, folder / "runs"}, .may_prompt = false};
  const auto client = Connect(config);
  for (int i = 0; i < 3; ++i) client->Get(Orders());
  ASSERT_EQ(server.requests().size(), 3U);
  for (const Received& request : server.requests()) EXPECT_EQ(request.token, "t2");
}

TEST(ClientTest, HandlesEachKindOfFailure) {
  const Answer hang_up{.then_close = true};
  const struct {
    std::vector<Answer> answers;
    size_t requests;
    int status;
    const char* error;
  } cases[] = {
      {{Reply(429, "", "Retry-After: 0"), Reply(503, "", "Retry-After: 0"), Reply(200)}, 3, 200, ""},
      {{Reply(429, "", "Retry-After: 0")}, 10, 429, "HTTP 429"},
      {{Reply(429, "slow down\n", "Retry-After: 600")}, 1, 429, "HTTP 429: slow down"},
      {{Reply(500, R"({"message": "etcd\nis down"})")}, 1, 500, "HTTP 500: etcd\\nis down"},
      {{Reply(200, "<html>")}, 1, 0, "not JSON"},
      {{{"SSH-2.0-OpenSSH\r\n\r\n"}}, 1, 0, "not readable as HTTP"},
      {{{"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{}", true}}, 1, 0, "closed before"},
      {{{"HTTP/1.1 200 OK\r\n\r\n{}", true}}, 1, 200, ""},
      {{hang_up}, 1, 0, "closed before"},
  };
  for (const auto& test : cases) {
    ScriptedServer server(InTurn(test.answers));
    const ApiReply reply = Connect(server.config())->Get(Orders());
    EXPECT_EQ(reply.status, test.status) << reply.error;
    EXPECT_TRUE(Mentions(reply.error, test.error));
    EXPECT_EQ(server.requests().size(), test.requests) << test.error;
  }
}

TEST(ClientTest, ReplacesAConnectionThatWasClosedWhileIdle) {
  ScriptedServer server(InTurn({{Reply(200).bytes, true}}));
  const auto client = Connect(server.config());
  for (int i = 0; i < 3; ++i) EXPECT_EQ(client->Get(Orders()).error, "");
}

TEST(ClientTest, GivesUpOnSilenceAndOnStop) {
  ScriptedServer server(InTurn({{}}));
  EXPECT_TRUE(Mentions(Connect(server.config(), 50ms)->Get(Orders()).error, "did not answer in time"));

  const auto client = Connect(server.config(), 1h);
  const size_t before = server.requests().size();
  std::vector<std::jthread> callers;
  for (int i = 0; i < 40; ++i) {  // More than may be in flight.
    callers.emplace_back([&] { EXPECT_TRUE(Mentions(client->Get(Orders()).error, "stopping")); });
  }
  e2e::Await("requests", [&] { return server.requests().size() >= before + 16; });
  client->Stop();
  EXPECT_TRUE(Mentions(client->Get(Orders()).error, "stopping"));
}

TEST(ClientTest, ListsPastShortPagesAndDeepObjects) {
  const std::string deep = std::string(5000, '[') + R"("]\"}")" + std::string(5000, ']');
  ScriptedServer server(
      InTurn({Reply(200, ListOf(R"({"name": "a"})", "x+/=")), Reply(200, ListOf("", "y")),
              Reply(200, ListOf(R"({"deep": )" + deep + R"(, "name": "b"})")), Reply(200)}));
  const auto client = Connect(server.config());
  std::string names;
  const auto note = [&](const Value& item) {
    names.append(item["kind"].string()).append(item["name"].string());
  };
  EXPECT_EQ(client->List({"v1", "nodes"}, "Node", note).error, "");
  EXPECT_EQ(names, "NodeaNodeb");
  EXPECT_EQ(server.requests().at(1).target, "/api/v1/nodes?limit=100&continue=x%2B%2F%3D");
  EXPECT_EQ(client->List({"v1", "nodes"}, "Node", note).error, "the reply is not a list");
}

TEST(ClientTest, HandsOverItemsBeforeTheirPageIsComplete) {
  ScriptedServer server(
      InTurn({{kChunked + Chunk(R"({"items": [{"name": "a"}, {"name": "b"}, {"na)"), true}}));
  std::string names;
  const auto note = [&](const Value& item) { names.append(item["name"].string()); };
  EXPECT_TRUE(Mentions(Connect(server.config())->List({"v1", "nodes"}, "Node", note).error, "closed before"));
  EXPECT_EQ(names, "ab");
}

TEST(ClientTest, FailsAListWhoseItemCannotBeReadOrUsed) {
  ScriptedServer server(InTurn({Reply(200, ListOf("{name}")), Reply(200, ListOf("{}"))}));
  const auto client = Connect(server.config());
  const auto refuse = [](const Value&) { throw std::runtime_error("bug"); };
  EXPECT_TRUE(Mentions(client->List({"v1", "nodes"}, "Node", refuse).error, "not JSON"));
  EXPECT_TRUE(Mentions(client->List({"v1", "nodes"}, "Node", refuse).error, "internal error (bug)"));
}

TEST(ClientTest, ResolvesAHostName) {
  ScriptedServer server(InTurn({Reply(200)}), "localhost");
  Config config = server.config();
  config.server.host = "localhost";
  EXPECT_EQ(Connect(config)->Get(Orders()).error, "");
}

TEST(ClientTest, SnapshotsWhatIsInstalledAndPermitted) {
  ScriptedServer server([](const Received& request) {
    if (Mentions(request.target, "keda.sh")) return Reply(404, "404 page not found");
    if (Mentions(request.target, "/nodes")) return Reply(403);
    const bool wanted = Mentions(request.target, "/namespaces/shop/deployments");
    return Reply(200, ListOf(wanted ? R"({"metadata": {"namespace": "shop", "name": "orders"}})" : ""));
  });
  inventory::Inventory inventory;
  const Result<Snapshot> snapshot = ListCluster(*Connect(server.config()), {.ns = "shop"}, inventory);
  ASSERT_TRUE(snapshot) << snapshot.error().message;
  EXPECT_EQ(snapshot->forbidden, std::vector<std::string>{"nodes"});
  EXPECT_TRUE(inventory.Get({"apps", "Deployment", "shop", "orders"}));

  ScriptedServer not_kubernetes(InTurn({Reply(404)}));
  EXPECT_TRUE(
      Mentions(ListCluster(*Connect(not_kubernetes.config()), {}, inventory).error().message, "cannot list"));
}

TEST(ClientTest, ReadsOnlyWhatCanBeScaled) {
  ScriptedServer server(InTurn({Reply(200, R"({"resources": [{"name": "secrets", "kind": "Secret"}]})")}));
  const inventory::Inventory inventory;
  inventory::ClusterView view(inventory, inventory::ClusterView::Coverage::kCluster);
  const inventory::Read read{{"", "Secret", "shop", "password"}, "v1"};
  Connect(server.config())->ReadLive({&read, 1}, view);
  ASSERT_EQ(server.requests().size(), 1U);
  EXPECT_EQ(server.requests().front().target, "/api/v1");
}

TEST(ClusterTest, FollowsAWatchThroughABreakABookmarkAndA410) {
  const auto event = [](const char* type, const char* name, const char* version) {
    return fmt::format(
        R"({{"type": "{}", "object": {{"metadata": {{"name": "{}", "resourceVersion": "{}"}}}}}})"
        "\n",
        type, name, version);
  };
  const std::string added = event("ADDED", "b", "8");
  const auto nodes = InTurn({
      Reply(200, ListOf(R"({"metadata": {"name": "a"}})")),
      {kChunked + Chunk(added.substr(0, 9)) + Chunk(added.substr(9) + event("BOOKMARK", "", "20") + "{\"ty"),
       true},
      {kChunked + Chunk(R"({"type": "ERROR", "object": {"code": 410}})"
                        "\n")},
      Reply(200, ListOf(R"({"metadata": {"name": "b"}})")),
      {kChunked + Chunk(event("ADDED", "c", "30"))},
  });
  ScriptedServer server([&](const Received& request) {
    if (request.target == "/api/v1/nodes?limit=1")
      return Reply(200, R"({"metadata": {"resourceVersion": "25"}})");
    if (request.target.starts_with("/api/v1/nodes")) return nodes(request);
    if (request.method == "POST") return Reply(201, R"({"status": {"allowed": true}})");
    return Mentions(request.target, "watch=true") ? Answer{kChunked} : Reply(200, ListOf(""));
  });
  telemetry::Metrics metrics;
  const auto cluster = *Cluster::Create(server.config(), "scalegate-system", metrics);
  EXPECT_FALSE(cluster->ready());
  cluster->Start({[](std::span<const Value>) {}});
  const auto has = [&](const char* name) {
    return cluster->inventory().Get({"", "Node", "", name}).has_value();
  };
  e2e::Await("the last node", [&] { return has("c") && cluster->ready(); });
  EXPECT_FALSE(has("a"));
  EXPECT_TRUE(has("b"));
  std::string targets;
  for (const Received& request : server.requests()) targets += request.target + "\n";
  EXPECT_TRUE(Mentions(targets, "nodes?watch=true&resourceVersion=20&"));

  cluster->Stop();
  ClaimRequest claim;
  claim.scaler.key = KeyOf(Kind::kScaledObject, "shop", "orders");
  EXPECT_TRUE(Mentions(test::RunToEnd(cluster->Claim(claim, Deadline::max())).cause, "stopping"));
}

TEST(ListSplitterTest, FindsTheSameItemsWhereverTheTextIsCut) {
  const std::string samples[] = {"{}", R"({"a":[1,[2,{}]],"b":{"c":3}})", R"({"a":"],\"}[{"})",
                                 R"({"a\\":"\\"})"};
  const std::string before = R"({"kind":"[\"","metadata":{"a":[1,2],"b":3},"items":[)";
  const std::string after = R"(],"apiVersion":"v1"})";
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::string> items(random() % 5);
    std::string text = before;
    for (std::string& item : items) {
      item = samples[random() % std::size(samples)];
      text += (&item == &items.front() ? "" : ",") + item;
    }
    text += after;

    std::vector<std::string> received;
    const auto note = [&](std::string item) { return !received.emplace_back(std::move(item)).empty(); };
    std::string envelope;
    ListSplitter splitter;
    for (size_t at = 0, size = 0; at < text.size(); at += size) {
      size = 1 + random() % 20;
      ASSERT_TRUE(splitter.Feed(text.substr(at, size), note, envelope));
    }
    ASSERT_EQ(received, items);
    ASSERT_EQ(envelope, before + after);
  }
}

TEST(ResponseReaderTest, LimitsAnItemButNotAList) {
  const std::string megabyte(1 << 20, '1');
  for (const std::string separator : {",", ""}) {
    ResponseReader reader([](const std::string&) { return true; }, ResponseReader::Pieces::kListItems);
    std::optional<Error> error = reader.Feed(kChunked + Chunk(R"({"items":[)"));
    for (size_t fed = 0; fed <= ResponseReader::kMaxBuffered && !error; fed += megabyte.size()) {
      error = reader.Feed(Chunk(megabyte + separator));
    }
    EXPECT_EQ(error.has_value(), separator.empty());
  }
}

TEST(ResponseReaderTest, FindsTheSameLinesWhereverChunksAndReadsAreCut) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::string> lines;
    std::string body;
    for (char c = 'a'; c < 'j'; ++c) body += lines.emplace_back(1 + random() % 90, c) + "\n";
    std::string wire = kChunked;
    for (size_t at = 0, size = 0; at < body.size(); at += size)
      wire += Chunk(body.substr(at, size = 1 + random() % 200));
    wire += Chunk("");

    std::vector<std::string> received;
    ResponseReader reader([&](std::string line) { return !received.emplace_back(std::move(line)).empty(); });
    for (size_t at = 0, size = 0; at < wire.size(); at += size)
      ASSERT_FALSE(reader.Feed(wire.substr(at, size = 1 + random() % 40)));
    ASSERT_TRUE(reader.reusable());
    ASSERT_EQ(received, lines);
  }
}

}  // namespace
}  // namespace scalegate::cluster
