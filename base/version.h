#pragma once

#include <string_view>

namespace scalegate {

inline constexpr std::string_view kVersion = "0.3.0";

}  // namespace scalegate
