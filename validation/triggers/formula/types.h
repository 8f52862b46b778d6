#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "validation/triggers/grammars/grammar.h"

// expr-lang's operators and functions, and what is modelled of its types.
namespace scalegate::triggers::formula {

// Thrown to end a check: with the first flaw, or with none at something that is not modelled.
struct Stop {
  std::optional<Flaw> flaw;
};

[[noreturn]] void Fail(std::string why, std::string_view fix);

// What an expression is known to give.
enum class Type : uint8_t { kUnknown, kInteger, kFloat, kBool };

inline bool IsNumber(Type type) { return type == Type::kInteger || type == Type::kFloat; }

inline constexpr std::string_view kChooseFix = "turn the condition into a number, as in a > 5 ? 1 : 0";

// These fail if `user`, an operator, is sure to be given the other type.
void ExpectCondition(Type type, std::string_view user);
void ExpectNumber(Type type, std::string_view user);

struct Operator {
  enum class Family : uint8_t { kPipe, kLogical, kOrder, kTest, kArithmetic, kDivision, kRemainder, kOther };
  std::string_view symbol;
  int precedence;
  Family family;
};

// Null unless the symbol stands between two operands.
const Operator* FindOperator(std::string_view symbol);
// What the operator gives. Fails if it cannot take these operands.
Type Combine(const Operator& op, Type left, Type right);

std::span<const std::string_view> Functions();
bool IsFunction(std::string_view name);
// Whether its second argument may be a block, and may use `#`.
bool TakesPredicate(std::string_view function);

}  // namespace scalegate::triggers::formula
