#pragma once

#include <algorithm>
#include <string_view>

// Guesses at the syntax of one line of YAML or JSON, which may be broken.
namespace scalegate::lint {

// The length of the quoted or plain scalar that starts at `offset`.
inline size_t ScalarLength(std::string_view line, size_t offset) {
  std::string_view text = line.substr(offset);
  if (text.starts_with('"') || text.starts_with('\'')) {
    for (size_t index = 1; index < text.size(); ++index) {
      const bool escapes = text[0] == '"' ? text[index] == '\\' : text.substr(index, 2) == "''";
      if (escapes) {
        ++index;
      } else if (text[index] == text[0]) {
        return index + 1;
      }
    }
    return text.size();
  }
  const bool in_flow = line.find_first_of("[{") < offset;
  text = text.substr(0, std::min(text.find(" #"), in_flow ? text.find_first_of(",]}") : text.size()));
  return text.find_last_not_of(' ') + 1;
}

}  // namespace scalegate::lint
