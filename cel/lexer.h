#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "cel/value.h"

namespace scalegate::cel {

enum class TokenKind : uint8_t {
  kEnd,
  kSymbol,
  kWord,        // An identifier or a keyword.
  kQuotedName,  // In backticks, which `text` omits.
  kInteger,     // `value` is its magnitude, as a uint: the range depends on a sign before it.
  kLiteral,
};

struct Token {
  TokenKind kind = TokenKind::kEnd;
  uint32_t offset = 0;
  std::string_view text;
  Value value;
};

// The last token is kEnd. Tokens point into `source` and `arena`. Throws CompileError.
std::vector<Token> Tokenize(std::string_view source, Arena& arena);

}  // namespace scalegate::cel
