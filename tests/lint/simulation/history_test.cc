// `simulate --prometheus`, against a real Prometheus on loopback.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/cli/run.h"
#include "tests/cluster/scripted_server.h"
#include "tests/e2e/network.h"

namespace scalegate::cli {
namespace {

// 2024-01-01T00:00:00Z.
constexpr int64_t kStart = 1'704'067'200;

e2e::Output Replay(const std::string& url, std::string_view metadata, std::vector<std::string> words = {}) {
  words.insert(words.begin(),
               {"simulate", "-", "--prometheus", url, "--start=2024-01-01T00:00:00Z", "--since=1h"});
  return Cli(words, fmt::format(R"(apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{name: orders}}
spec:
  scaleTargetRef: {{name: orders}}
  triggers: [{{type: prometheus, metadata: {{serverAddress: "http://prometheus.invalid", threshold: "10", {}}}}}]
)",
                                metadata));
}

std::string Counts(const e2e::Output& output) {
  const Value report = *ParseJson(e2e::Must(output));
  std::string counts;
  for (const Value& entry : report["timeline"].items())
    counts += fmt::format("{}:{} ", *entry["seconds"].integer(), *entry["replicas"].integer());
  return counts;
}

// It holds an hour of two queues. One has 30 items from minute 10 to minute 20, and the other always none.
class Prometheus {
 public:
  Prometheus() {
    std::string samples;
    for (const std::string_view queue : {"a", "b"}) {
      for (int minute = 0; minute <= 60; ++minute)
        samples += fmt::format("waiting{{queue=\"{}\"}} {} {}\n", queue,
                               queue == "a" && minute / 10 == 1 ? 30 : 0, kStart + int64_t{60} * minute);
    }
    e2e::WriteText(folder_ / "samples", samples + "# EOF\n");
    e2e::WriteText(folder_ / "config.yaml", "{}");
    e2e::Must(e2e::Execute(
        {"promtool", "tsdb", "create-blocks-from", "openmetrics", folder_ / "samples", folder_ / "data"}));
    process_.emplace(
        e2e::Arguments{"prometheus", "--config.file=" + folder_ / "config.yaml",
                       "--storage.tsdb.path=" + folder_ / "data", "--storage.tsdb.retention.time=100y",
                       fmt::format("--web.listen-address=127.0.0.1:{}", port_)},
        e2e::Process::Files{.out = folder_ / "log", .err = folder_ / "log"});
    e2e::Await("Prometheus",
               [&] { return e2e::Send({.port = port_, .path = "/-/ready", .tls = false}).ok(); });
  }

  std::string url() const { return fmt::format("http://127.0.0.1:{}", port_); }

 private:
  e2e::TemporaryFolder folder_;
  int port_ = e2e::ReservePort();
  std::optional<e2e::Process> process_;
};

TEST(History, IsReadAsKedaWouldReadIt) {
  const Prometheus prometheus;
  const std::string url = prometheus.url();
  const e2e::Output sum = Replay(url, "query: sum(waiting)", {"-ojson"});
  EXPECT_EQ(Counts(sum), "0:0 600:1 600:3 1470:0 ");
  EXPECT_EQ(sum.err, "");
  // A week has almost four times the points that one request may have. The step is in the last request.
  EXPECT_EQ(Counts(Replay(url, fmt::format("query: 'vector(20 * (time() >= bool {}))'", kStart + 600'000),
                          {"--since=7d", "-ojson"})),
            "0:0 600000:1 600000:2 ");

  const std::pair<const char*, const char*> kWarnings[] = {
      {"query: waiting", "gave several series all the time, which KEDA reads as an error"},
      {"query: sum(wating)", "was empty all the time, which KEDA reads as 0"},
      {"query: 'sum(waiting) > 0', ignoreNullValues: 'false'",
       "was empty for 50m15s, which KEDA reads as an error"},
      {"query: 'sum(waiting) / 0'", "was NaN or infinite all the time"},
  };
  for (const auto& [metadata, warning] : kWarnings)
    EXPECT_HAS(Replay(url, metadata, {"-ojson"}).err, warning);
  EXPECT_EQ(Counts(Replay(url, "query: waiting", {"-ojson"})), "0:0 ");
  EXPECT_HAS(Replay(url, "query: sum(wating)").out, "was empty all the time");

  const std::tuple<std::string, const char*, const char*> kErrors[] = {
      {url, "query: 'waiting + on() waiting'", "Prometheus refused the query: found duplicate series"},
      {url, "query: 'scalar(sum(waiting))'", "KEDA reads only an instant vector"},
      {url + "/graph/x", "query: sum(waiting)", "HTTP 404"},
      {fmt::format("http://127.0.0.1:{}", e2e::ReservePort()), "query: sum(waiting)",
       "cannot reach 127.0.0.1"},
      {"127.0.0.1:9090", "query: sum(waiting)", "must be a URL such as"},
  };
  for (const auto& [address, metadata, cause] : kErrors) {
    const e2e::Output output = Replay(address, metadata, {"--rule=trigger-value=ignore"});
    EXPECT_EQ(output.status, 2) << cause;
    EXPECT_HAS(output.err, cause);
  }
}

// Prometheus itself checks no bearer token.
TEST(History, SendsTheTokenToAServerThatItTrusts) {
  using cluster::ScriptedServer;
  const ScriptedServer server([](const ScriptedServer::Request& request) {
    return request.token == "s3cret"
               ? ScriptedServer::Reply(200, R"({"data": {"resultType": "vector", "result": []}})")
               : ScriptedServer::Reply(401);
  });
  const e2e::TemporaryFolder folder;
  e2e::WriteText(folder / "token", "s3cret\n");
  e2e::WriteText(folder / "ca", server.config().certificate_authority.text);
  const std::string url = fmt::format("https://127.0.0.1:{}/prometheus/", server.port());
  const std::string token = "--token-file=" + folder / "token";
  const std::string authority = "--ca-file=" + folder / "ca";

  EXPECT_HAS(Replay(url, "query: sum(a)", {token}).err, "certificate");
  EXPECT_TRUE(server.requests().empty());
  EXPECT_HAS(Replay(url, "query: sum(a)", {authority}).err, "HTTP 401; check --token-file");
  EXPECT_EQ(Replay(url, "query: 'sum(a + b)', namespace: shop", {token, authority}).status, 0);
  EXPECT_EQ(server.requests().back().target,
            "/prometheus/api/v1/"
            "query_range?start=1704067200&end=1704070800&step=15&query=sum%28a%20%2B%20b%29&namespace=shop");
  EXPECT_HAS(Replay(fmt::format("http://127.0.0.2:{}", server.port()), "query: sum(a)", {token}).err,
             "only over https, or to localhost");

  // As `kubectl port-forward` would.
  const int port = e2e::ReservePort();
  const e2e::Process relay(
      {"socat", fmt::format("TCP-LISTEN:{},bind=127.0.0.1,reuseaddr,reuseport,fork", port),
       fmt::format("OPENSSL:127.0.0.1:{},verify=0", server.port())},
      {.out = folder / "log", .err = folder / "log"});
  e2e::Output relayed;
  e2e::Await("the relay", [&] {
    relayed = Replay(fmt::format("http://127.0.0.1:{}", port), "query: sum(a)", {token});
    return relayed.err.find("cannot reach") == std::string::npos;
  });
  EXPECT_EQ(relayed.status, 0) << relayed.err;
}

}  // namespace
}  // namespace scalegate::cli
