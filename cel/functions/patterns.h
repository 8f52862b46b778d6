#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "cel/context.h"
#include "cel/value.h"

namespace re2 {
class RE2;
}

namespace scalegate::cel {

// For all the literal patterns of one expression together, which bounds its memory and the time to compile
// it.
inline constexpr uint64_t kMaxLiteralInstructions = 50'000;

struct Pattern {
  std::shared_ptr<const re2::RE2> program;  // Thread-safe. Null if there is a fault.
  uint64_t cost = 0;    // Its instructions, or as many as were allowed if it is too large.
  std::string fault{};  // May quote the pattern.
  std::string advice{};
};

Pattern CompilePattern(std::string_view text, uint64_t max_instructions);
uint64_t Instructions(const re2::RE2& program);

// Whether the pattern occurs anywhere in the text. Charges MatchCost.
Value Match(std::string_view text, const re2::RE2& program, Context& context);

}  // namespace scalegate::cel
