#pragma once

#include <string>

#include "cel/value.h"

namespace scalegate::cel {

// No result of ScalarText is longer.
inline constexpr uint64_t kMaxScalarText = 48;

// What string() gives for a value that has neither text nor parts.
std::string ScalarText(const Value& value);

}  // namespace scalegate::cel
