#include "report/diff.h"

#include <algorithm>
#include <functional>
#include <ostream>
#include <span>
#include <vector>

#include <dtl/dtl.hpp>
#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"

namespace scalegate::report {
namespace {

constexpr size_t kMaxContext = 3;

struct Line {
  char sign;  // ' ', '-' or '+'.
  std::string text;
  const std::string* mask;
  size_t old_index;  // How many lines of each side come before it.
  size_t new_index;
  bool needs_escapes;

  bool is_change() const { return sign != ' '; }
  bool is_context() const { return sign == ' ' && mask == nullptr && !needs_escapes; }
  bool masks_diff() const { return (is_change() && needs_escapes) || (sign == '+' && mask != nullptr); }
};

std::vector<std::string> SplitLines(std::string_view text) {
  const std::vector<std::string_view> pieces = Split(text, '\n');
  std::vector<std::string> lines(pieces.begin(), pieces.end() - 1);
  if (!pieces.back().empty()) lines.push_back(std::string(pieces.back()) + "\n\\ No newline at end of file");
  return lines;
}

const std::string* FindMask(const DiffSide& side, size_t index) {
  const auto found = side.masks.find(index);
  return found == side.masks.end() ? nullptr : &found->second;
}

// Without its line end, and with spaces for tabs.
std::string Content(std::string_view line) {
  std::string content(line.substr(0, line.find_first_of("\r\n")));
  std::ranges::replace(content, '\t', ' ');
  return content;
}

// Whether a terminal or a CI runner would obey the line.
bool NeedsEscapes(const std::string& content) {
  return Printable(content) != content || Trim(content).starts_with("::");
}

std::vector<Line> Align(const DiffSide& before, const DiffSide& after) {
  dtl::Diff<std::string> diff(SplitLines(before.text), SplitLines(after.text), /*deletesFirst=*/true);
  diff.compose();
  std::vector<Line> lines;
  size_t old_index = 0;
  size_t new_index = 0;
  for (const auto& [text, change] : diff.getSes().getSequence()) {
    const char sign = change.type == dtl::SES_ADD ? '+' : change.type == dtl::SES_DELETE ? '-' : ' ';
    const std::string* mask = sign != '-' ? FindMask(after, new_index) : nullptr;
    if (mask == nullptr && sign != '+') mask = FindMask(before, old_index);
    lines.push_back({sign, text, mask, old_index, new_index, NeedsEscapes(Content(text))});
    if (sign != '+') ++old_index;
    if (sign != '-') ++new_index;
  }
  return lines;
}

// How many lines from `first` on can be context, up to `limit`. The end of the text does not limit it.
template <typename Iterator>
size_t CountContext(Iterator first, Iterator last, size_t limit) {
  size_t count = 0;
  for (; count < limit && first != last && first->is_context(); ++first) ++count;
  return first == last ? limit : count;
}

std::string FormatHunk(std::span<const Line> lines, bool is_masked) {
  const auto range = [&](size_t index, char other_sign) {
    const size_t count = lines.size() - std::ranges::count(lines, other_sign, &Line::sign);
    return fmt::format("{},{}", count == 0 ? index : index + 1, count);
  };
  std::string hunk =
      fmt::format("@@ -{} +{} @@\n", range(lines[0].old_index, '+'), range(lines[0].new_index, '-'));
  for (const Line& line : lines) {
    hunk += fmt::format(
        "{}{}\n", line.sign,
        is_masked ? Printable(Content(line.mask != nullptr ? *line.mask : line.text)) : line.text);
  }
  return hunk;
}

}  // namespace

Diff UnifiedDiff(const DiffSide& before, const DiffSide& after) {
  const std::vector<Line> lines = Align(before, after);
  Diff diff{"", std::ranges::any_of(lines, &Line::masks_diff)};
  for (auto first = lines.begin();
       (first = std::find_if(first, lines.end(), std::mem_fn(&Line::is_change))) != lines.end();) {
    // Changes share a hunk if their contexts would meet.
    auto last = first;
    for (auto next = first; next != lines.end() && next - last <= static_cast<ptrdiff_t>(2 * kMaxContext) &&
                            (next->is_change() || next->is_context());
         ++next) {
      if (next->is_change()) last = next + 1;
    }
    // `patch` takes less context on one side to mean that the file starts or ends there.
    const auto context = static_cast<ptrdiff_t>(CountContext(std::reverse_iterator(first), lines.rend(),
                                                             CountContext(last, lines.end(), kMaxContext)));
    diff.hunks += FormatHunk(
        {first - std::min(context, first - lines.begin()), last + std::min(context, lines.end() - last)},
        diff.is_masked);
    first = last;
  }
  return diff;
}

void WriteDiff(std::string_view old_name, std::string_view new_name, const Diff& diff,
               const Console& console) {
  const std::string_view margin = diff.is_masked ? "# " : "";
  console.out << margin << "--- " << old_name << '\n' << margin << "+++ " << new_name << '\n';
  for (const std::string_view line : Split(diff.hunks, '\n')) {
    if (console.color && (line.starts_with('+') || line.starts_with('-'))) {
      console.out << margin << (line[0] == '+' ? "\x1b[32m" : "\x1b[31m") << line << "\x1b[0m\n";
    } else if (!line.empty()) {
      console.out << margin << line << '\n';
    }
  }
}

}  // namespace scalegate::report
