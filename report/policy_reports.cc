#include "report/policy_reports.h"

#include <fmt/core.h>

#include "base/wording.h"
#include "document/json/json.h"

namespace scalegate::report {
namespace {

// In characters. PolicyReports::kStorable depends on their sum.
constexpr size_t kMaxMessageLength = 450;
constexpr size_t kMaxFixLength = 250;
constexpr size_t kMaxFieldLength = 200;

Value ResultOf(const ObjectKey& key, const Value& object, const Finding& finding) {
  Value resource = Object{{"apiVersion", object["apiVersion"]}, {"kind", key.kind}, {"name", key.name}};
  if (!key.ns.empty()) resource.Set("namespace", key.ns);
  if (const Value& uid = object["metadata"]["uid"]; uid.is_string()) resource.Set("uid", uid);
  const bool fails = finding.severity == Severity::kDeny;
  return Object{
      {"source", "scalegate"},
      {"policy", finding.policy.empty() ? "scalegate" : finding.policy},
      {"rule", finding.rule->id},
      {"result", fails ? "fail" : "warn"},
      {"severity", fails ? "high" : "low"},
      {"scored", true},
      {"message", fmt::format("{}{}{}", Printable(finding.message, kMaxMessageLength),
                              finding.fix.empty() ? "" : "; ", Printable(finding.fix, kMaxFixLength))},
      {"properties", Object{{"field", Printable(finding.field.ToString(), kMaxFieldLength)}}},
      {"resources", Array(1, resource)}};
}

}  // namespace

void PolicyReports::Add(const ObjectKey& key, const Value& object, std::span<const Finding> findings) {
  Tally& tally = namespaces_[key.ns];
  if (findings.empty()) ++tally.passed;
  for (const Finding& finding : findings) {
    Results& results = finding.severity == Severity::kDeny ? tally.failures : tally.warnings;
    ++results.count;
    bytes_ += results.kept.emplace_back(ToJson(ResultOf(key, object, finding))).size();
    results.kept.back().shrink_to_fit();
    Trim(tally);
  }
  while (bytes_ > limits_.total_bytes) {
    limits_.results_per_report /= 2;
    for (auto& [ns, each] : namespaces_) Trim(each);
  }
}

void PolicyReports::Trim(Tally& tally) {
  while (tally.failures.kept.size() + tally.warnings.kept.size() > limits_.results_per_report) {
    std::vector<std::string>& kept = tally.warnings.kept.empty() ? tally.failures.kept : tally.warnings.kept;
    bytes_ -= kept.back().size();
    kept.pop_back();
  }
}

std::vector<std::string> PolicyReports::Namespaces() const {
  std::vector<std::string> names;
  names.reserve(namespaces_.size());
  for (const auto& [ns, tally] : namespaces_) names.push_back(ns);
  return names;
}

Value PolicyReports::Render(const ReportApi& api, const std::string& ns, int64_t unix_time) const {
  const auto& [passed, failures, warnings] = namespaces_.at(ns);
  Array results;
  for (const Results* group : {&failures, &warnings}) {
    for (const std::string& json : group->kept)
      results.emplace_back(*ParseJson(json)).Set("timestamp", Object{{"seconds", unix_time}, {"nanos", 0}});
  }
  Value metadata = Object{{"name", kReportName}};
  if (!ns.empty()) metadata.Set("namespace", ns);
  metadata.Set("labels", Object{{"app.kubernetes.io/managed-by", "scalegate"}});
  if (const int64_t omitted = failures.count + warnings.count - std::ssize(results); omitted > 0)
    metadata.Set("annotations", Object{{"scalegate.dev/omitted-results", std::to_string(omitted)}});
  Value report = Object{
      {"apiVersion", api.api_version},
      {"kind", (ns.empty() ? api.cluster_scoped : api.namespaced).kind},
      {"metadata", std::move(metadata)},
      {"summary",
       Object{
           {"pass", passed}, {"fail", failures.count}, {"warn", warnings.count}, {"error", 0}, {"skip", 0}}}};
  report.Set("results", std::move(results));
  return report;
}

}  // namespace scalegate::report
