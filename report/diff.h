#pragma once

#include <string>
#include <string_view>

#include "report/console.h"

namespace scalegate::report {

// The hunks of a unified diff between two texts. Empty if they are the same.
std::string UnifiedDiff(std::string_view before, std::string_view after);

// With `---` and `+++` lines that hold these names.
void WriteDiff(std::string_view old_name, std::string_view new_name, std::string_view hunks,
               const Console& console);

}  // namespace scalegate::report
