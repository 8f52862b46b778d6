#pragma once

#include <map>
#include <string>
#include <string_view>

#include "report/console.h"

namespace scalegate::report {

struct DiffSide {
  std::string_view text;
  std::map<size_t, std::string> masks{};  // By the index of a line that must not be shown, what may be.
};

struct Diff {
  std::string hunks;  // Empty if the texts are the same.
  bool is_masked;     // A change had to be masked or escaped, so the hunks are only for reading.
};

// A unified diff in which no masked line is context. Unless an added line is masked, the removed ones are
// shown as they are: an edit keeps the values on its line, so the added ones have cleared them.
Diff UnifiedDiff(const DiffSide& before, const DiffSide& after);

// With `---` and `+++` lines that hold these names. A masked diff is written as comments, which `patch`
// skips.
void WriteDiff(std::string_view old_name, std::string_view new_name, const Diff& diff,
               const Console& console);

}  // namespace scalegate::report
