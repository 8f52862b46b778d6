#pragma once

#include <cstdint>
#include <string_view>

namespace scalegate::scaling {

struct FormulaToken {
  enum class Type : uint8_t {
    kEnd,
    kName,
    kInteger,
    kFloat,
    kString,
    kSymbol,      // An operator, a bracket or a keyword.
    kInvalid,     // What expr-lang is sure to refuse.
    kUnmodelled,  // What takes Unicode's tables to judge.
  };

  Type type = Type::kEnd;
  std::string_view text{};
};

// Removes the next token of an expr-lang source, and any space or comment before it.
FormulaToken TakeFormulaToken(std::string_view& source);

}  // namespace scalegate::scaling
