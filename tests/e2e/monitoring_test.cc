// The dashboard and the alerts, against a Prometheus that scrapes a replica, the audit and the API server.

#include <fmt/core.h>
#include <re2/re2.h>

#include "base/text.h"
#include "cluster/client/api_types.h"
#include "document/json/json.h"
#include "tests/e2e/scalers.h"

namespace scalegate::e2e {
namespace {

class Prometheus {
 public:
  Prometheus(const ControlPlane& cluster, const Replica& replica, const Replica& audit) {
    WriteText(folder_ / "config.yaml",
              fmt::format(R"(
global: {{scrape_interval: 2s}}
scrape_configs:
- job_name: scalegate
  honor_labels: true
  static_configs: [{{targets: ["127.0.0.1:{}", "127.0.0.1:{}"]}}]
- job_name: apiserver
  scheme: https
  tls_config: {{insecure_skip_verify: true}}
  authorization: {{credentials: "{}"}}
  static_configs: [{{targets: ["127.0.0.1:{}"]}}]
  metric_relabel_configs: [{{action: keep, source_labels: [__name__], regex: apiserver_admission_webhook_.*}}]
)",
                          replica.admin_port(), audit.admin_port(),
                          Yaml(ReadText(cluster.kubeconfig()))["users"].At(0)["user"]["token"].string(),
                          cluster.port()));
    process_.emplace(Arguments{"prometheus", "--config.file=" + folder_ / "config.yaml",
                               "--storage.tsdb.path=" + folder_ / "data",
                               fmt::format("--web.listen-address=127.0.0.1:{}", port_)},
                     Process::Files{.out = folder_ / "log", .err = folder_ / "log"});
  }

  // Waits until the query has a result, and returns its first value.
  double AwaitValue(const std::string& query) {
    Value result;
    Await("a result of " + query, [&] {
      if (!process_->Running()) throw std::runtime_error("Prometheus exited: " + ReadText(folder_ / "log"));
      const HttpReply reply =
          Send({.port = port_, .path = "/api/v1/query?query=" + cluster::EscapeForUrl(query), .tls = false});
      if (reply.status == 400 || reply.status == 422) throw std::runtime_error(query + ": " + reply.body);
      result = reply.json["data"]["result"].At(0);
      return !result.is_null();
    });
    return std::stod(std::string(result["value"].At(1).string()));
  }

 private:
  TemporaryFolder folder_;
  int port_ = ReservePort();
  std::optional<Process> process_;
};

// As Grafana would, with all namespaces chosen.
std::string FillVariables(std::string_view expression) {
  std::string query(expression);
  RE2::GlobalReplace(&query, R"(\$__rate_interval)", "1m");
  RE2::GlobalReplace(&query, R"(\$namespace)", ".*");
  return query;
}

TEST(Monitoring, EveryPanelAndAlertHasDataAndEveryMetricIsDocumented) {
  ControlPlane& cluster = ControlPlane::Shared();
  const std::string ns = cluster.NewNamespace();
  Installation installation(cluster);

  // With no replica, the API server refuses one write and lets another through.
  const Value scaler = ScaledObjectFor("orders", "orders");
  const auto dry_run = [&](const Value& object) {
    return cluster.Call("POST", ControlPlane::CollectionOf(object, ns) + "?dryRun=All", object);
  };
  Await("a refused call", [&] { return dry_run(scaler).status == 500; });
  Await("an ignored call", [&] {
    return dry_run(HpaFor("orders", "orders")).ok() &&
           SumSeries(cluster.Call("GET", "/metrics").body, "apiserver_admission_webhook_fail_open_count") > 0;
  });

  const Replica& replica = installation.StartReplica({"--warn-only"});
  installation.AwaitWebhooks();
  cluster.MustCreate(scaler, ns);
  const std::string path = ControlPlane::CollectionOf(scaler, ns) + "/orders";
  ASSERT_TRUE(cluster.Call("PATCH", path, Yaml("spec: {minReplicaCount: 9, maxReplicaCount: 2}")).ok());
  ASSERT_TRUE(
      cluster.Call("PATCH", path + "/status", Yaml("status: {conditions: [{type: Ready, status: 'False'}]}"))
          .ok());
  const std::unique_ptr<Replica> audit = installation.StartAudit();
  Prometheus prometheus(cluster, replica, *audit);
  prometheus.AwaitValue(fmt::format(R"(scalegate_audit_findings{{namespace="{}"}})", ns));

  const Value dashboard = *ParseJson(ReadText("deploy/chart/dashboard.json"));
  size_t queries = 0;
  for (const Value& panel : dashboard["panels"].items()) {
    for (const Value& target : panel["targets"].items()) {
      ++queries;
      const double value = prometheus.AwaitValue(FillVariables(target["expr"].string()));
      EXPECT_TRUE(panel["type"] != "stat" || value > 0) << panel["title"].string();
    }
  }
  EXPECT_GT(queries, 0);

  const std::string alerts = ReadText("deploy/chart/templates/alerts.yaml");
  re2::StringPiece rest(alerts);
  for (std::string name; RE2::FindAndConsume(&rest, R"(((?:scalegate|apiserver)_\w+))", &name);)
    prometheus.AwaitValue(name);

  const std::string docs = ReadText("docs/operations.md");
  const std::string metrics = replica.Get("/metrics").body + audit->Get("/metrics").body;
  for (const std::string_view line : Split(metrics, '\n')) {
    if (!line.starts_with("# TYPE")) continue;
    const std::string_view name = Split(line, ' ')[2];
    EXPECT_NE(docs.find(fmt::format("`{}`", name)), std::string::npos) << name;
  }
}

}  // namespace
}  // namespace scalegate::e2e
