#include <algorithm>
#include <map>
#include <ostream>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "cli/output/places.h"
#include "cli/output/results.h"
#include "cli/version.h"
#include "cluster/client/api_types.h"

namespace scalegate::cli {
namespace {

// For formats that have one field for all of it.
std::string FullMessage(const Manifest& manifest, const Finding& finding) {
  const ObjectKey& key = manifest.key;
  return Printable(
      fmt::format("{}{}: {}: {}; {}{}", key.ToString(),
                  manifest.source == nullptr && !key.ns.empty() ? " in " + key.ns : "",
                  finding.field.ToString(), finding.message, finding.fix,
                  finding.policy.empty() ? "" : fmt::format(" (policy {})", Quote(finding.policy))));
}

std::string_view Level(Severity severity, std::string_view mildest) {
  if (severity == Severity::kAudit) return mildest;
  return severity == Severity::kDeny ? "error" : "warning";
}

Value SarifLocation(const Source& source, Position position) {
  std::string uri = source.name().starts_with('/') ? "file://" : "";
  for (const std::string_view part : Split(source.name(), '/')) uri += cluster::EscapeForUrl(part) + '/';
  uri.pop_back();
  Value place = Object{{"artifactLocation", Object{{"uri", uri}}}};
  if (position.line > 0)
    place.Set("region", Object{{"startLine", position.line}, {"startColumn", position.column}});
  return Object{{"physicalLocation", std::move(place)}};
}

// In a SARIF message, `{0}` is a placeholder and `[text](address)` a link.
Value Text(std::string_view text) {
  std::string escaped;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text.starts_with("](")) escaped += '\\';
    escaped.append(text[0] == '{' || text[0] == '}' ? 2 : 1, text[0]);
  }
  return Object{{"text", std::move(escaped)}};
}

Array Only(Value item) {
  Array list;
  list.push_back(std::move(item));
  return list;
}

Value SarifResult(const Manifest& manifest, const Finding& finding, Position position, size_t rule_index) {
  Value location = manifest.source != nullptr ? SarifLocation(*manifest.source, position) : Value();
  const ObjectKey& key = manifest.key;
  location.Set("logicalLocations",
               Only(Object{{"fullyQualifiedName", fmt::format("{}/{}/{}", key.ns, key.kind, key.name)},
                           {"kind", "resource"}}));
  return Object{{"ruleId", finding.rule->id},
                {"ruleIndex", rule_index},
                {"level", Level(finding.severity, "note")},
                {"message", Text(FullMessage(manifest, finding))},
                {"locations", Only(std::move(location))}};
}

// A property of a workflow command also ends at a colon or a comma.
std::string EscapeForGithub(std::string_view text, bool is_property) {
  std::string escaped;
  for (const char c : Printable(text)) {
    if (c == '%' || (is_property && (c == ':' || c == ','))) {
      escaped += fmt::format("%{:02X}", c);
    } else {
      escaped += c;
    }
  }
  return escaped;
}

void Annotate(std::ostream& out, std::string_view level, const Source* source, Position position,
              std::string_view title, std::string_view message) {
  out << "::" << level << ' ';
  if (source != nullptr) out << "file=" << EscapeForGithub(source->name(), true) << ',';
  if (position.line > 0) out << "line=" << position.line << ",col=" << position.column << ',';
  out << "title=" << EscapeForGithub(title, true) << "::" << EscapeForGithub(message, false) << '\n';
}

Value PolicyResult(const Manifest& manifest, const Finding& finding) {
  Value resource = Object{{"apiVersion", manifest.object["apiVersion"]},
                          {"kind", manifest.key.kind},
                          {"name", manifest.key.name}};
  if (!manifest.key.ns.empty()) resource.Set("namespace", manifest.key.ns);
  if (const Value& uid = manifest.object["metadata"]["uid"]; uid.is_string()) resource.Set("uid", uid);
  const bool fails = finding.severity == Severity::kDeny;
  return Object{{"source", "scalegate"},
                {"policy", finding.policy.empty() ? "scalegate" : finding.policy},
                {"rule", finding.rule->id},
                {"result", fails ? "fail" : "warn"},
                {"severity", fails ? "high" : "low"},
                {"scored", true},
                {"message", fmt::format("{}; {}", finding.message, finding.fix)},
                {"properties", Object{{"field", finding.field.ToString()}}},
                {"resources", Only(std::move(resource))}};
}

}  // namespace

Value JsonReport(const CheckRun& run) {
  Value report = Object{{"findings", Array()}};
  Value& findings = *report.FindMutable("findings");
  for (const CheckedObject& checked : run.objects) {
    const Manifest& manifest = *checked.manifest;
    for (const auto& [finding, position] : PlaceFindings(checked)) {
      Value& entry =
          findings.Append(Object{{"rule", finding.rule->id},
                                 {"severity", Name(finding.severity)},
                                 {"field", finding.field.ToString()},
                                 {"message", finding.message},
                                 {"fix", finding.fix},
                                 {"file", manifest.source != nullptr ? manifest.source->name() : ""},
                                 {"line", position.line},
                                 {"column", position.column},
                                 {"kind", manifest.key.kind},
                                 {"name", manifest.key.name},
                                 {"namespace", manifest.key.ns}});
      if (!finding.policy.empty()) entry.Set("policy", finding.policy);
    }
  }
  Array errors;
  for (const auto& [source, error] : run.errors) {
    errors.emplace_back(Object{{"message", error.message},
                               {"file", source->name()},
                               {"line", error.position.line},
                               {"column", error.position.column}});
  }
  if (!errors.empty()) report.Set("errors", std::move(errors));
  return report;
}

Value SarifReport(const CheckRun& run) {
  std::map<const Rule*, size_t> indices;
  Array rules;
  Array entries;
  for (const CheckedObject& checked : run.objects) {
    for (const auto& [finding, position] : PlaceFindings(checked)) {
      const Rule& rule = *finding.rule;
      const auto [index, is_new] = indices.emplace(&rule, rules.size());
      if (is_new) {
        rules.emplace_back(Object{{"id", rule.id},
                                  {"shortDescription", Text(rule.what)},
                                  {"help", Text(rule.why)},
                                  {"defaultConfiguration", Object{{"level", Level(rule.severity, "note")}}}});
      }
      entries.push_back(SarifResult(*checked.manifest, finding, position, index->second));
    }
  }
  Array notifications;
  for (const auto& [source, error] : run.errors) {
    notifications.emplace_back(Object{{"level", "error"},
                                      {"message", Text(error.message)},
                                      {"locations", Only(SarifLocation(*source, error.position))}});
  }
  Value sarif_run;
  sarif_run.Set(
      "tool",
      Object{{"driver", Object{{"name", "scalegate"}, {"version", kVersion}, {"rules", std::move(rules)}}}});
  sarif_run.Set("invocations", Only(Object{{"executionSuccessful", run.errors.empty()},
                                           {"toolExecutionNotifications", std::move(notifications)}}));
  sarif_run.Set("columnKind", "unicodeCodePoints");
  sarif_run.Set("results", std::move(entries));
  Value report = Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  report.Set("runs", Only(std::move(sarif_run)));
  return report;
}

void WriteGithubAnnotations(const CheckRun& run, std::ostream& out) {
  for (const auto& [source, error] : run.errors)
    Annotate(out, "error", source, error.position, "scalegate", error.message);
  for (const CheckedObject& checked : run.objects) {
    for (const auto& [finding, position] : PlaceFindings(checked)) {
      Annotate(out, Level(finding.severity, "notice"), checked.manifest->source, position, finding.rule->id,
               FullMessage(*checked.manifest, finding));
    }
  }
}

std::vector<Value> PolicyReports(const CheckRun& run) {
  struct Tally {
    int64_t passed = 0;
    int64_t failed = 0;
    Array entries;
  };
  std::map<std::string_view, Tally> namespaces;
  for (const CheckedObject& checked : run.objects) {
    Tally& tally = namespaces[checked.manifest->key.ns];
    tally.passed += checked.findings.empty() ? 1 : 0;
    tally.failed += std::ranges::count(checked.findings, Severity::kDeny, &Finding::severity);
    for (const Finding& finding : checked.findings)
      tally.entries.push_back(PolicyResult(*checked.manifest, finding));
  }
  std::vector<Value> reports;
  for (auto& [ns, tally] : namespaces) {
    Value metadata = Object{{"name", "scalegate"}};
    if (!ns.empty()) metadata.Set("namespace", ns);
    metadata.Set("labels", Object{{"app.kubernetes.io/managed-by", "scalegate"}});
    const int64_t warned = std::ssize(tally.entries) - tally.failed;
    reports.emplace_back(Object{
        {"apiVersion", "wgpolicyk8s.io/v1alpha2"},
        {"kind", ns.empty() ? "ClusterPolicyReport" : "PolicyReport"},
        {"metadata", std::move(metadata)},
        {"summary",
         Object{
             {"pass", tally.passed}, {"fail", tally.failed}, {"warn", warned}, {"error", 0}, {"skip", 0}}}});
    reports.back().Set("results", std::move(tally.entries));
  }
  return reports;
}

}  // namespace scalegate::cli
