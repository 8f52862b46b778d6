#pragma once

#include <iosfwd>
#include <span>
#include <string_view>
#include <vector>

#include "cli/input/judgement.h"
#include "cli/usage/command.h"

// What `check` and `audit` found, in each output format.
namespace scalegate::cli {

struct Results {
  std::span<const Judgement> judgements;
  std::span<const InputError> errors{};

  int64_t CountFindings(Severity severity) const;
};

Option OutputOption(std::vector<std::string_view> formats);
Option FailOnOption();

// Writes the results as --output asks, and returns the status that --fail-on asks for.
Exit Conclude(const Results& results, const Arguments& arguments, const Console& console);

// As a compiler would: the place, the source line with a caret, and the fix.
void WriteFindings(const Judgement& judgement, std::ostream& out, bool color);
void WriteErrors(std::span<const InputError> errors, std::ostream& out);
void WriteText(const Results& results, std::ostream& out, bool color);

Value JsonReport(const Results& results);
// SARIF 2.1.0.
Value SarifReport(const Results& results);
// Workflow commands of GitHub Actions.
void WriteGithubAnnotations(const Results& results, std::ostream& out);
// wgpolicyk8s.io: a PolicyReport for each namespace, and a ClusterPolicyReport for what has none.
std::vector<Value> PolicyReports(const Results& results);

// With `---` between them.
void WriteYamlDocuments(std::span<const Value> documents, std::ostream& out);

}  // namespace scalegate::cli
