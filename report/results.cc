#include "report/results.h"

#include <algorithm>
#include <ctime>
#include <ostream>

#include "document/json/json.h"
#include "document/yaml/yaml.h"
#include "report/policy_reports.h"

namespace scalegate::report {
namespace {

std::vector<Value> ToPolicyReports(const CheckRun& run) {
  PolicyReports reports(PolicyReports::kUnlimited);
  for (const lint::CheckedObject& checked : run.objects)
    reports.Add(checked.manifest->key, checked.manifest->object, checked.findings);
  std::vector<Value> documents;
  for (const std::string& ns : reports.Namespaces())
    documents.push_back(reports.Render(kPolicyReportApi, ns, std::time(nullptr)));
  return documents;
}

}  // namespace

int64_t CheckRun::CountFindings(Severity severity) const {
  int64_t count = 0;
  for (const lint::CheckedObject& checked : objects)
    count += std::ranges::count(checked.findings, severity, &Finding::severity);
  return count;
}

void WriteRun(const CheckRun& run, OutputFormat format, const Console& console) {
  WriteErrors(run.errors, console.err);
  if (format == OutputFormat::kText) {
    WriteText(run, console.out, console.color);
  } else if (format == OutputFormat::kGithub) {
    WriteGithubAnnotations(run, console.out);
  } else if (format == OutputFormat::kPolicyReport) {
    WriteYamlDocuments(ToPolicyReports(run), console.out);
  } else {
    console.out << ToIndentedJson(format == OutputFormat::kSarif ? SarifReport(run) : JsonReport(run))
                << '\n';
  }
}

void WriteYamlDocuments(std::span<const Value> documents, std::ostream& out) {
  for (const Value& document : documents)
    out << (&document == documents.data() ? "" : "---\n") << ToYaml(document);
}

}  // namespace scalegate::report
