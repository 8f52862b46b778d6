#include <algorithm>
#include <ostream>
#include <utility>

#include <fmt/core.h>

#include "base/wording.h"
#include "report/excerpt.h"
#include "report/places.h"
#include "report/results.h"

namespace scalegate::report {
namespace {

// ANSI styles.
constexpr std::string_view kBold = "1";
constexpr std::string_view kGreen = "1;32";
constexpr std::string_view kBlue = "1;34";

struct Label {
  std::string_view word;
  std::string_view style;
};

// The words that editors and CI systems look for in a compiler's output.
Label LabelOf(Severity severity) {
  if (severity == Severity::kDeny) return {"error", "1;31"};
  return severity == Severity::kWarn ? Label{"warning", "1;33"} : Label{"note", "1;36"};
}

std::vector<const PlacedFinding*> InReadingOrder(std::span<const PlacedFinding> findings) {
  std::vector<const PlacedFinding*> ordered;
  for (const PlacedFinding& finding : findings) ordered.push_back(&finding);
  std::ranges::stable_sort(ordered, {}, [](const PlacedFinding* each) {
    return std::pair(each->position.line, each->position.column);
  });
  return ordered;
}

// Unless the field is a scalar in the file, the caret is on something around it.
Secrecy SecrecyAtCaret(const lint::CheckedObject& checked, const Finding& finding) {
  const Value& value = finding.field.Resolve(checked.stored());
  return value.position().line == 0 || value.is_object() || value.is_array() ? Secrecy::kUnknown
                                                                             : finding.secrecy;
}

class Printer {
 public:
  Printer(std::ostream& out, bool color) : out_(out), color_(color) {}

  std::string Paint(std::string_view style, std::string_view text) const {
    return color_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
  }

  void Heading(std::string_view place, Label label, std::string_view message) {
    out_ << Paint(kBold, fmt::format("{}:", place)) << ' '
         << Paint(label.style, fmt::format("{}:", label.word)) << ' ' << Printable(message) << '\n';
  }

  void Show(const std::optional<Excerpt>& excerpt, uint32_t line, Label label) {
    if (!excerpt) return;
    const std::string number = fmt::format("{:5} ", line);
    out_ << Paint(kBlue, number + '|') << ' ' << excerpt->line << '\n'
         << Paint(kBlue, std::string(number.size(), ' ') + '|') << ' ' << Paint(label.style, excerpt->marks)
         << '\n';
  }

  void Remark(std::string_view title, std::string_view text) {
    out_ << Paint(kBlue, "      =") << ' ' << Paint(kBold, title) << ' ' << Printable(text) << '\n';
  }

 private:
  std::ostream& out_;
  bool color_;
};

}  // namespace

int64_t WriteFindings(const lint::CheckedObject& checked, std::ostream& out, bool color) {
  const lint::Manifest& manifest = *checked.manifest;
  Printer printer(out, color);
  const std::vector<PlacedFinding> findings = PlaceFindings(checked);
  for (const PlacedFinding* placed : InReadingOrder(findings)) {
    const auto& [finding, position, replacements] = *placed;
    const Label label = LabelOf(finding.severity);
    const std::string message = fmt::format("{} [{}]", finding.message, finding.rule->id);
    if (manifest.source != nullptr) {
      printer.Heading(lint::FormatPlace(manifest.source->name(), position), label, message);
      printer.Show(MakeExcerpt(*manifest.source, position, SecrecyAtCaret(checked, finding)), position.line,
                   label);
    } else {
      const ObjectKey& key = manifest.key;
      printer.Heading(Printable(fmt::format("{}{}{}", key.ns, key.ns.empty() ? "" : "/", key.name)), label,
                      message);
    }
    const std::string field = finding.field.ToString();
    printer.Remark("in:", manifest.key.ToString() + (field.empty() ? "" : ", ") + field);
    if (!finding.policy.empty()) printer.Remark("policy:", finding.policy);
    if (!finding.fix.empty()) printer.Remark("fix:", finding.fix + (replacements.empty() ? "" : " [--fix]"));
    out << '\n';
  }
  return std::ranges::count_if(findings,
                               [](const PlacedFinding& each) { return !each.replacements.empty(); });
}

void WriteErrors(std::span<const lint::InputError> errors, std::ostream& out) {
  Printer printer(out, false);
  const Label label = LabelOf(Severity::kDeny);
  for (const auto& [source, error] : errors) {
    printer.Heading(lint::FormatPlace(source->name(), error.position), label, error.message);
    if (!IsInSecret(*source, error.position))
      printer.Show(MakeExcerpt(*source, error.position), error.position.line, label);
    out << '\n';
  }
}

void WriteText(const CheckRun& run, std::ostream& out, bool color) {
  int64_t fixable = 0;
  for (const lint::CheckedObject& checked : run.objects) fixable += WriteFindings(checked, out, color);
  const Printer printer(out, color);
  std::string found;
  for (const Severity severity : {Severity::kDeny, Severity::kWarn, Severity::kAudit}) {
    const int64_t count = run.CountFindings(severity);
    if (count == 0) continue;
    found.append(found.empty() ? "" : ", ")
        .append(printer.Paint(LabelOf(severity).style, Count(count, LabelOf(severity).word)));
  }
  const int64_t denied = std::ranges::count_if(run.objects, &lint::CheckedObject::denied);
  out << "Checked " << Count(std::ssize(run.objects), "object") << ": "
      << (found.empty() ? printer.Paint(kGreen, "no findings") : found);
  if (denied > 0) out << "; " << denied << " would be denied";
  if (!run.errors.empty()) out << "; " << Count(std::ssize(run.errors), "input") << " could not be read";
  out << ".\n";
  if (fixable > 0)
    out << "To fix " << Count(fixable, "finding")
        << " marked [--fix]: scalegate check --fix, or --diff to preview\n";
  if (!found.empty()) out << "For a rule's reasons and examples: scalegate explain RULE\n";
}

}  // namespace scalegate::report
