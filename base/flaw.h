#pragma once

#include <optional>
#include <string>

namespace scalegate {

// What is wrong with a value. `why` follows the value in a sentence: "is not a whole number".
struct Flaw {
  std::string why;
  std::string fix;
  std::optional<std::string> replacement{};  // The whole value, if there is one right way to write it.
};

}  // namespace scalegate
