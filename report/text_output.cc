#include <algorithm>
#include <map>
#include <ostream>
#include <utility>

#include <fmt/core.h>

#include "base/place.h"
#include "base/wording.h"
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
    const Position position = each->place ? each->place->position : Position();
    return std::pair(position.line, position.column);
  });
  return ordered;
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

  void HeadingWithExcerpt(const Place& place, Label label, std::string_view message) {
    Heading(FormatPlace(place.file, place.position), label, message);
    const std::optional<Excerpt>& excerpt = place.excerpt;
    if (!excerpt) return;
    const std::string number = fmt::format("{:5} ", place.position.line);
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

void WriteFindings(const ObjectResult& object, std::ostream& out, bool color) {
  const ObjectKey& key = object.key;
  Printer printer(out, color);
  for (const PlacedFinding* placed : InReadingOrder(object.findings)) {
    const Finding& finding = placed->finding;
    const Label label = LabelOf(finding.severity);
    const std::string message = fmt::format("{} [{}]", finding.message, finding.rule->id);
    if (placed->place) {
      printer.HeadingWithExcerpt(*placed->place, label, message);
    } else {
      printer.Heading(Printable(fmt::format("{}{}{}", key.ns, key.ns.empty() ? "" : "/", key.name)), label,
                      message);
    }
    const std::string field = finding.field.ToString();
    printer.Remark("in:", key.ToString() + (field.empty() ? "" : ", ") + field);
    if (!finding.policy.empty()) printer.Remark("policy:", finding.policy);
    if (!finding.fix.empty()) printer.Remark("fix:", finding.fix + (placed->fixable ? " [--fix]" : ""));
    out << '\n';
  }
}

void WriteErrors(std::span<const InputError> errors, std::ostream& out) {
  Printer printer(out, false);
  for (const auto& [place, message] : errors) {
    printer.HeadingWithExcerpt(place, LabelOf(Severity::kDeny), message);
    out << '\n';
  }
}

void WriteText(const Results& results, std::ostream& out, bool color) {
  int64_t fixable = 0;
  int64_t denied = 0;
  for (const ObjectResult& object : results.objects) {
    WriteFindings(object, out, color);
    fixable += std::ranges::count(object.findings, true, &PlacedFinding::fixable);
    if (object.Count(Severity::kDeny) > 0) ++denied;
  }
  const Printer printer(out, color);
  std::string found;
  for (const Severity severity : {Severity::kDeny, Severity::kWarn, Severity::kAudit}) {
    const int64_t count = results.Count(severity);
    if (count == 0) continue;
    found.append(found.empty() ? "" : ", ")
        .append(printer.Paint(LabelOf(severity).style, Count(count, LabelOf(severity).word)));
  }
  out << "Checked " << Count(std::ssize(results.objects), "object") << ": "
      << (found.empty() ? printer.Paint(kGreen, "no findings") : found);
  if (denied > 0) out << "; " << denied << " would be denied";
  if (!results.errors.empty())
    out << "; " << Count(std::ssize(results.errors), "input") << " could not be read";
  out << ".\n";
  if (fixable > 0)
    out << "To fix " << Count(fixable, "finding")
        << " marked [--fix]: scalegate check --fix, or --diff to preview\n";
  if (!found.empty()) out << "For a rule's reasons and examples: scalegate explain RULE\n";
}

void WriteCountsByRule(const Results& results, std::ostream& out) {
  std::map<std::string_view, int64_t> by_rule;
  for (const ObjectResult& object : results.objects) {
    for (const PlacedFinding& each : object.findings) ++by_rule[each.finding.rule->id];
  }
  std::vector<std::pair<std::string_view, int64_t>> rows(by_rule.begin(), by_rule.end());
  std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second; });
  if (!rows.empty()) out << "\nFindings by rule:\n";
  for (const auto& [rule, count] : rows) out << fmt::format("{:7}  {}\n", count, rule);
}

}  // namespace scalegate::report
