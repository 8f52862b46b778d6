#pragma once

#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/console.h"
#include "resources/finding.h"
#include "resources/kinds.h"

// What `check` and `audit` found, in each output format.
namespace scalegate::report {

// A source line that is safe to print, and the marks that go under it.
struct Excerpt {
  std::string line;
  std::string marks;  // Such as `    ^~~~`.
};

struct Place {
  std::string file;
  Position position{};
  std::optional<Excerpt> excerpt{};
};

// Puts `text` in place of what stands from `begin` up to `end`.
struct Replacement {
  Position begin;
  Position end;
  std::string text;
};

struct PlacedFinding {
  Finding finding;
  std::optional<Place> place{};  // Absent for an object of a cluster.
  bool fixable = false;          // By `check --fix`.
  // What the fix changes in the file. Empty if showing it would repeat a credential.
  std::vector<Replacement> replacements{};
  std::vector<std::string> rendered_with{};  // The overlays, or a chart's sets of values, in which it shows.
  std::optional<Place> value{};              // The line of a chart's values that causes it.
};

struct ObjectResult {
  // It keeps nothing of `object` but its apiVersion and uid, since a large cluster would not fit in memory.
  ObjectResult(ObjectKey key, const Value& object, std::vector<Finding> unplaced = {});

  int64_t Count(Severity severity) const;

  ObjectKey key;
  Value identity;
  std::vector<PlacedFinding> findings;
};

// A file, or one document of it, that could not be read.
struct InputError {
  Place place;
  std::string message;
};

struct Results {
  std::vector<ObjectResult> objects{};
  std::vector<InputError> errors{};
  std::string rendered{};  // Such as "2 kustomizations". Empty if nothing was.

  int64_t Count(Severity severity) const;
};

// In the order of the choices of --output.
enum class OutputFormat : uint8_t { kText, kJson, kSarif, kGithub, kPolicyReport };

void WriteResults(const Results& results, OutputFormat format, const Console& console);

// As a compiler would: the place, the source line with a caret, and the fix.
void WriteFindings(const ObjectResult& object, std::ostream& out, bool color = false);
void WriteErrors(std::span<const InputError> errors, std::ostream& out);
void WriteText(const Results& results, std::ostream& out, bool color);
// The commonest first. Nothing without findings.
void WriteCountsByRule(const Results& results, std::ostream& out);

Value JsonReport(const Results& results);
// SARIF 2.1.0.
Value SarifReport(const Results& results);
// Workflow commands of GitHub Actions.
void WriteGithubAnnotations(const Results& results, std::ostream& out);

// With `---` between them.
void WriteYamlDocuments(std::span<const Value> documents, std::ostream& out);

}  // namespace scalegate::report
