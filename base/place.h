#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace scalegate {

// `file:line:column`, or as much of it as is known.
std::string FormatPlace(std::string_view file, Position position);

}  // namespace scalegate
