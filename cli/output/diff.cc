#include "cli/output/diff.h"

#include <algorithm>
#include <span>
#include <vector>

#include <fmt/core.h>

#include "base/text.h"

namespace scalegate::cli {
namespace {

constexpr size_t kContext = 3;
// Past this many changed lines, the search for the shortest diff stops and the rest is shown as replaced.
constexpr ptrdiff_t kMaxChanges = 1000;

using Lines = std::span<const std::string_view>;

struct Edit {
  char mark;  // ' ', '-' or '+'.
  std::string_view line;
};

// Myers' algorithm. reach[d][i] is how far into `before` a path of d changes gets when i of them are
// removals.
std::vector<Edit> ShortestEdits(Lines before, Lines after) {
  std::vector<std::vector<ptrdiff_t>> reach;
  const auto ends_in_addition = [&](ptrdiff_t d, ptrdiff_t i) {
    return i == 0 || (i < d && reach[d - 1][i - 1] < reach[d - 1][i]);
  };
  const auto start_of_run = [&](ptrdiff_t d, ptrdiff_t i) -> ptrdiff_t {
    if (d == 0) return 0;
    return ends_in_addition(d, i) ? reach[d - 1][i] : reach[d - 1][i - 1] + 1;
  };
  const auto trace = [&](ptrdiff_t d, ptrdiff_t i) {
    std::vector<Edit> edits;
    for (; d >= 0; --d) {
      const ptrdiff_t start = start_of_run(d, i);
      for (ptrdiff_t x = reach[d][i]; x > start; --x) edits.push_back({' ', before[x - 1]});
      if (d == 0) break;
      if (ends_in_addition(d, i)) {
        edits.push_back({'+', after[start + d - 2 * i - 1]});
      } else {
        edits.push_back({'-', before[start - 1]});
        --i;
      }
    }
    std::ranges::reverse(edits);
    return edits;
  };
  for (ptrdiff_t d = 0; d <= kMaxChanges; ++d) {
    reach.emplace_back();
    for (ptrdiff_t i = 0; i <= d; ++i) {
      ptrdiff_t x = start_of_run(d, i);
      ptrdiff_t y = x + d - 2 * i;
      for (; x < std::ssize(before) && y < std::ssize(after) && before[x] == after[y]; ++x) ++y;
      reach[d].push_back(x);
      if (x == std::ssize(before) && y == std::ssize(after)) return trace(d, i);
    }
  }
  std::vector<Edit> edits;
  for (const std::string_view line : before) edits.push_back({'-', line});
  for (const std::string_view line : after) edits.push_back({'+', line});
  return edits;
}

std::vector<std::string_view> SplitLines(std::string_view text) {
  std::vector<std::string_view> lines = Split(text, '\n');
  lines.pop_back();
  return lines;
}

}  // namespace

std::string UnifiedDiff(std::string_view before, std::string_view after) {
  const std::vector<Edit> edits = ShortestEdits(SplitLines(before), SplitLines(after));
  std::vector<bool> shown(edits.size());
  for (size_t index = 0; index < edits.size(); ++index) {
    if (edits[index].mark == ' ') continue;
    for (size_t near = index - std::min(index, kContext); near <= index + kContext && near < edits.size();
         ++near)
      shown[near] = true;
  }
  std::string diff;
  size_t old_line = 1;
  size_t new_line = 1;
  for (size_t index = 0; index < edits.size();) {
    const bool is_hunk = shown[index];
    std::string hunk;
    size_t old_count = 0;
    size_t new_count = 0;
    for (; index < edits.size() && shown[index] == is_hunk; ++index) {
      old_count += edits[index].mark != '+' ? 1 : 0;
      new_count += edits[index].mark != '-' ? 1 : 0;
      hunk.append(1, edits[index].mark).append(edits[index].line).push_back('\n');
    }
    if (is_hunk)
      diff += fmt::format("@@ -{},{} +{},{} @@\n{}", old_line, old_count, new_line, new_count, hunk);
    old_line += old_count;
    new_line += new_count;
  }
  return diff;
}

}  // namespace scalegate::cli
