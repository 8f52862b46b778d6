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

// A repository that has one of these warnings usually has it on every scaler, for one reason.
bool IsSaidOnce(const Finding& finding) {
  return finding.severity == Severity::kWarn &&
         (finding.rule->id == "replicas-pinned" || finding.rule->id == "unknown-scaler");
}

// `a, b, c and 4 more`.
std::string Abridge(std::vector<std::string> names) {
  constexpr size_t kMaxNames = 5;
  if (const size_t count = names.size(); count > kMaxNames) {
    names.resize(kMaxNames - 1);
    names.push_back(fmt::format("{} more", count - names.size()));
  }
  return JoinList(names, "and");
}

std::string NamePlace(const ObjectKey& key, const PlacedFinding& placed) {
  if (placed.place) return FormatPlace(placed.place->file, placed.place->position);
  return Printable(fmt::format("{}{}{}", key.ns, key.ns.empty() ? "" : "/", key.name));
}

// `others` are the places of the findings that this one stands for.
void WriteFinding(const ObjectKey& key, const PlacedFinding& placed, const std::vector<std::string>& others,
                  std::ostream& out, bool color) {
  Printer printer(out, color);
  const Finding& finding = placed.finding;
  const Label label = LabelOf(finding.severity);
  const std::string message = fmt::format("{} [{}]", finding.message, finding.rule->id);
  if (placed.place) {
    printer.HeadingWithExcerpt(*placed.place, label, message);
  } else {
    printer.Heading(NamePlace(key, placed), label, message);
  }
  const std::string field = finding.field.ToString();
  printer.Remark("in:", key.ToString() + (field.empty() ? "" : ", ") + field);
  if (!placed.rendered_with.empty()) printer.Remark("rendered with:", Abridge(placed.rendered_with));
  if (placed.value) printer.Remark("value at:", FormatPlace(placed.value->file, placed.value->position));
  if (!finding.policy.empty()) printer.Remark("policy:", finding.policy);
  if (!finding.fix.empty()) printer.Remark("fix:", finding.fix + (placed.fixable ? " [--fix]" : ""));
  if (!others.empty()) printer.Remark(fmt::format("{} more like it:", others.size()), Abridge(others));
  out << '\n';
}

void WriteAllFindings(std::span<const ObjectResult> objects, std::ostream& out, bool color) {
  std::vector<std::tuple<const ObjectKey*, const PlacedFinding*, std::vector<std::string>>> shown;
  std::map<const Rule*, size_t> first;
  for (const ObjectResult& object : objects) {
    for (const PlacedFinding* placed : InReadingOrder(object.findings)) {
      const size_t index = IsSaidOnce(placed->finding)
                               ? first.try_emplace(placed->finding.rule, shown.size()).first->second
                               : shown.size();
      if (index == shown.size()) {
        shown.push_back({&object.key, placed, {}});
      } else {
        std::get<2>(shown[index]).push_back(NamePlace(object.key, *placed));
      }
    }
  }
  for (const auto& [key, placed, others] : shown) WriteFinding(*key, *placed, others, out, color);
}

}  // namespace

void WriteFindings(const ObjectResult& object, std::ostream& out, bool color) {
  WriteAllFindings({&object, 1}, out, color);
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
  WriteAllFindings(results.objects, out, color);
  for (const ObjectResult& object : results.objects) {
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
  if (!results.rendered.empty()) out << "Rendered " << results.rendered << ".\n";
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
