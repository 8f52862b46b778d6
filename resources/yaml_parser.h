#pragma once

#include <algorithm>
#include <string>

#include "resources/text.h"
#include "resources/value.h"

namespace scalegate {

// The text between two `---` lines: valid UTF-8 whose every line ends in LF.
struct YamlDocument {
  std::string text;
  uint32_t first_line = 1;
};

inline uint32_t CountCharacters(std::string_view text) {
  return static_cast<uint32_t>(text.size() - std::ranges::count_if(text, IsUtf8Continuation));
}

// Null for an empty document. See YamlBuilder for the budget.
Result<Value> ParseYamlDocument(const YamlDocument& document, size_t& copy_budget);

}  // namespace scalegate
