#pragma once

#include <optional>
#include <string_view>

#include "document/value.h"

namespace scalegate::yaml {

// What an unquoted scalar is to kubectl, which reads YAML 1.1. Nothing if it is a string.
std::optional<Value> ResolvePlainScalar(std::string_view text);

}  // namespace scalegate::yaml
