#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "document/value.h"

namespace scalegate {

// The documents of a UTF-8 text, meaning what they mean to kubectl. Empty documents are left out.
// Values and keys carry their positions.
Result<std::vector<Value>> ParseYaml(std::string_view text);

// The same, but a broken document does not hide the others.
std::vector<Result<Value>> ParseEachYaml(std::string_view text);

// One document in block style. Strings stay strings when it is read back.
std::string ToYaml(const Value& value);

}  // namespace scalegate
