#pragma once

#include <iosfwd>
#include <span>
#include <string_view>
#include <vector>

#include "lint/check/checked_object.h"
#include "report/console.h"

// What `check` and `audit` found, in each output format.
namespace scalegate::report {

struct CheckRun {
  std::span<const lint::CheckedObject> objects;
  std::span<const lint::InputError> errors{};

  int64_t CountFindings(Severity severity) const;
};

// In the order of the choices of --output.
enum class OutputFormat : uint8_t { kText, kJson, kSarif, kGithub, kPolicyReport };

void WriteRun(const CheckRun& run, OutputFormat format, const Console& console);

// As a compiler would: the place, the source line with a caret, and the fix. Returns how many are fixable.
int64_t WriteFindings(const lint::CheckedObject& checked, std::ostream& out, bool color);
void WriteErrors(std::span<const lint::InputError> errors, std::ostream& out);
void WriteText(const CheckRun& run, std::ostream& out, bool color);

Value JsonReport(const CheckRun& run);
// SARIF 2.1.0.
Value SarifReport(const CheckRun& run);
// Workflow commands of GitHub Actions.
void WriteGithubAnnotations(const CheckRun& run, std::ostream& out);

// With `---` between them.
void WriteYamlDocuments(std::span<const Value> documents, std::ostream& out);

}  // namespace scalegate::report
