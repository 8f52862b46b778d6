#pragma once

#include <string>

#include "document/value.h"

namespace scalegate {

// The text between two `---` lines: valid UTF-8 whose every line ends in LF.
struct YamlDocument {
  std::string text;
  uint32_t first_line = 1;
};

// Null for an empty document. See YamlBuilder for the budget.
Result<Value> ParseYamlDocument(const YamlDocument& document, size_t& copy_budget);

}  // namespace scalegate
