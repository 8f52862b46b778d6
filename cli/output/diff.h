#pragma once

#include <string>
#include <string_view>

namespace scalegate::cli {

// The hunks of a unified diff between two texts whose lines all end in LF. Empty if they are the same.
std::string UnifiedDiff(std::string_view before, std::string_view after);

}  // namespace scalegate::cli
