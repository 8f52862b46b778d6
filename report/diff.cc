#include "report/diff.h"

#include <sstream>
#include <vector>

#include <dtl/dtl.hpp>

#include "base/text.h"

namespace scalegate::report {
namespace {

std::vector<std::string> SplitLines(std::string_view text) {
  const std::vector<std::string_view> pieces = Split(text, '\n');
  std::vector<std::string> lines(pieces.begin(), pieces.end() - 1);
  if (!pieces.back().empty()) lines.push_back(std::string(pieces.back()) + "\n\\ No newline at end of file");
  return lines;
}

}  // namespace

std::string UnifiedDiff(std::string_view before, std::string_view after) {
  dtl::Diff<std::string> diff(SplitLines(before), SplitLines(after));
  diff.compose();
  diff.composeUnifiedHunks();
  std::ostringstream hunks;
  diff.printUnifiedFormat(hunks);
  return hunks.str();
}

void WriteDiff(std::string_view old_name, std::string_view new_name, std::string_view hunks,
               const Console& console) {
  console.out << "--- " << old_name << "\n+++ " << new_name << '\n';
  for (const std::string_view line : Split(hunks, '\n')) {
    if (console.color && (line.starts_with('+') || line.starts_with('-'))) {
      console.out << (line[0] == '+' ? "\x1b[32m" : "\x1b[31m") << line << "\x1b[0m\n";
    } else if (!line.empty()) {
      console.out << line << '\n';
    }
  }
}

}  // namespace scalegate::report
