#include "cli/output/diff.h"

#include <sstream>
#include <vector>

#include <dtl/dtl.hpp>

#include "base/text.h"

namespace scalegate::cli {
namespace {

std::vector<std::string_view> SplitLines(std::string_view text) {
  std::vector<std::string_view> lines = Split(text, '\n');
  lines.pop_back();
  return lines;
}

}  // namespace

std::string UnifiedDiff(std::string_view before, std::string_view after) {
  dtl::Diff<std::string_view> diff(SplitLines(before), SplitLines(after));
  diff.compose();
  diff.composeUnifiedHunks();
  std::ostringstream hunks;
  diff.printUnifiedFormat(hunks);
  return hunks.str();
}

}  // namespace scalegate::cli
