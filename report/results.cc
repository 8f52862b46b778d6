#include "report/results.h"

#include <algorithm>
#include <ctime>
#include <ostream>

#include "document/json/json.h"
#include "document/yaml/yaml.h"
#include "report/policy_reports.h"

namespace scalegate::report {
namespace {

std::vector<Value> ToPolicyReports(const Results& results) {
  PolicyReports reports(PolicyReports::kUnlimited);
  for (const ObjectResult& object : results.objects) {
    std::vector<Finding> findings;
    findings.reserve(object.findings.size());
    for (const PlacedFinding& placed : object.findings) findings.push_back(placed.finding);
    reports.Add(object.key, object.identity, findings);
  }
  std::vector<Value> documents;
  for (const std::string& ns : reports.Namespaces())
    documents.push_back(reports.Render(kPolicyReportApi, ns, std::time(nullptr)));
  return documents;
}

}  // namespace

ObjectResult::ObjectResult(ObjectKey key, const Value& object, std::vector<Finding> unplaced)
    : key(std::move(key)),
      identity(Object{{"apiVersion", object["apiVersion"]},
                      {"metadata", Object{{"uid", object["metadata"]["uid"]}}}}) {
  for (Finding& finding : unplaced) findings.push_back({std::move(finding)});
}

int64_t ObjectResult::Count(Severity severity) const {
  return std::ranges::count(findings, severity,
                            [](const PlacedFinding& each) { return each.finding.severity; });
}

int64_t Results::Count(Severity severity) const {
  int64_t count = 0;
  for (const ObjectResult& object : objects) count += object.Count(severity);
  return count;
}

void WriteResults(const Results& results, OutputFormat format, const Console& console) {
  WriteErrors(results.errors, console.err);
  if (format == OutputFormat::kText) {
    WriteText(results, console.out, console.color);
  } else if (format == OutputFormat::kGithub) {
    WriteGithubAnnotations(results, console.out);
  } else if (format == OutputFormat::kPolicyReport) {
    WriteYamlDocuments(ToPolicyReports(results), console.out);
  } else {
    console.out << ToIndentedJson(format == OutputFormat::kSarif ? SarifReport(results) : JsonReport(results))
                << '\n';
  }
}

void WriteYamlDocuments(std::span<const Value> documents, std::ostream& out) {
  for (const Value& document : documents)
    out << (&document == documents.data() ? "" : "---\n") << ToYaml(document);
}

}  // namespace scalegate::report
