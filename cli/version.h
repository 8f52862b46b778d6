#pragma once

#include <string_view>

namespace scalegate::cli {

inline constexpr std::string_view kVersion = "0.1.0";

}  // namespace scalegate::cli
