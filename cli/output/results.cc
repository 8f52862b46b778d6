#include "cli/output/results.h"

#include <algorithm>
#include <ostream>

#include "document/json/json.h"
#include "document/yaml/yaml.h"

namespace scalegate::cli {

int64_t Results::CountFindings(Severity severity) const {
  int64_t count = 0;
  for (const Judgement& judgement : judgements)
    count += std::ranges::count(judgement.findings, severity, &Finding::severity);
  return count;
}

Option OutputOption(std::vector<std::string_view> formats) {
  return {.name = "output",
          .letter = 'o',
          .value_name = "FORMAT",
          .help = "How to print the findings",
          .default_value = "text",
          .choices = std::move(formats)};
}

Option FailOnOption() {
  return {.name = "fail-on",
          .value_name = "SEVERITY",
          .help = "The mildest finding that makes the exit status 1",
          .default_value = "deny",
          .choices = {"deny", "warn"}};
}

Exit Conclude(const Results& results, const Arguments& arguments, const Console& console) {
  const std::string& format = arguments.Get("output");
  WriteErrors(results.errors, console.err);
  if (format == "text") {
    WriteText(results, console.out, console.color);
  } else if (format == "github") {
    WriteGithubAnnotations(results, console.out);
  } else if (format == "policyreport") {
    WriteYamlDocuments(PolicyReports(results), console.out);
  } else {
    console.out << ToIndentedJson(format == "sarif" ? SarifReport(results) : JsonReport(results)) << '\n';
  }
  if (!results.errors.empty()) return Exit::kBadInput;
  const bool fails = results.CountFindings(Severity::kDeny) > 0 ||
                     (arguments.Get("fail-on") == "warn" && results.CountFindings(Severity::kWarn) > 0);
  return fails ? Exit::kDenied : Exit::kOk;
}

void WriteYamlDocuments(std::span<const Value> documents, std::ostream& out) {
  for (const Value& document : documents)
    out << (&document == documents.data() ? "" : "---\n") << ToYaml(document);
}

}  // namespace scalegate::cli
