#include "audit/publish.h"

#include <map>

#include <fmt/core.h>

namespace scalegate::audit {
namespace {

struct StoredReport {
  Value resource_version;
  bool is_current;
};

// Timestamps alone do not cause a write, or every run would rewrite every report in etcd.
bool IsCurrent(const Value& stored, const report::ReportApi& api, const std::string& ns,
               const report::PolicyReports& reports) {
  if (!reports.Has(ns)) return false;
  const Value wanted =
      reports.Render(api, ns, stored["results"].At(0)["timestamp"]["seconds"].integer().value_or(0));
  return stored["summary"] == wanted["summary"] && stored["results"] == wanted["results"];
}

void PublishResource(cluster::BlockingClient& client, const report::ReportApi& api, bool namespaced,
                     const std::string& scope, const report::PolicyReports& reports, int64_t unix_time,
                     std::vector<Error>& errors) {
  const report::ReportApi::Resource& resource = namespaced ? api.namespaced : api.cluster_scoped;
  const auto path = [&](const std::string& ns, std::string_view name = report::kReportName) {
    return cluster::ResourcePath{std::string(api.api_version), std::string(resource.plural), ns,
                                 std::string(name)};
  };
  // 404 means that the API is not installed, or that the namespace or the report has just gone.
  const auto check = [&](std::string_view verb, const std::string& ns, const cluster::ApiReply& reply) {
    if (reply.ok() || reply.not_found()) return;
    errors.push_back({fmt::format("cannot {} {}{}: {}", verb, path(ns).ResourceName(),
                                  ns.empty() ? "" : " in " + ns, reply.error)});
  };

  std::map<std::string, StoredReport> stored;
  const auto note = [&](const Value& report) {
    const std::string ns(report["metadata"]["namespace"].string());
    stored[ns] = {report["metadata"]["resourceVersion"], IsCurrent(report, api, ns, reports)};
  };
  const cluster::ApiReply list = client.List(path(scope, ""), resource.kind, note, report::kReportName);
  check("list", scope, list);
  if (!list.ok()) return;

  for (const std::string& ns : reports.Namespaces()) {
    const auto old = stored.find(ns);
    if (ns.empty() == namespaced || (old != stored.end() && old->second.is_current)) continue;
    Value report = reports.Render(api, ns, unix_time);
    if (old == stored.end()) {
      // RBAC can restrict a server-side apply to one name, which it cannot do for a POST.
      check("create", ns, client.Apply(path(ns), report));
    } else {
      report.FindMutable("metadata")->Set("resourceVersion", old->second.resource_version);
      check("update", ns, client.Update(path(ns), report));
    }
  }
  for (const auto& [ns, report] : stored) {
    if (!reports.Has(ns)) check("delete", ns, client.Delete(path(ns)));
  }
}

}  // namespace

std::vector<Error> PublishReports(cluster::BlockingClient& client, const report::ReportApi& api,
                                  const std::string& ns, const report::PolicyReports& reports,
                                  int64_t unix_time) {
  std::vector<Error> errors;
  PublishResource(client, api, true, ns, reports, unix_time, errors);
  if (ns.empty()) PublishResource(client, api, false, ns, reports, unix_time, errors);
  return errors;
}

}  // namespace scalegate::audit
