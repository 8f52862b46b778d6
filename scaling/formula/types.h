#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/flaw.h"
#include "resources/keda_release.h"

// expr-lang's operators and functions, and what is modelled of its types.
namespace scalegate::scaling::formula {

// Thrown to end a check: with the first flaw, or with none at something that is not modelled.
struct Stop {
  std::optional<Flaw> flaw;
};

[[noreturn]] void Fail(std::string why, std::string_view fix);

// What an expression is known to give.
enum class Type : uint8_t { kUnknown, kInteger, kFloat, kBool, kString, kList, kMap, kNil };

inline bool IsNumber(Type type) { return type == Type::kInteger || type == Type::kFloat; }

inline constexpr std::string_view kChooseFix = "turn the condition into a number, as in a > 5 ? 1 : 0";

// These fail if `user`, an operator, is sure to be given another type.
void ExpectCondition(Type type, std::string_view user);
void ExpectNumber(Type type, std::string_view user);

struct Operator {
  enum class Family : uint8_t {
    kPipe,
    kLogical,
    kEquality,
    kOrder,
    kTest,
    kStringTest,
    kArithmetic,
    kDivision,
    kRemainder,
    kRange,
    kOther
  };
  std::string_view symbol;
  int precedence;
  Family family;
};

inline constexpr int kNotPrecedence = 50;
inline constexpr int kSignPrecedence = 90;

// Null unless the symbol stands between two operands.
const Operator* FindOperator(std::string_view symbol);
// What the operator gives. Fails if it cannot take these operands.
Type Combine(const Operator& op, Type left, Type right);

struct Function {
  // What its first argument may be.
  enum class Takes : uint8_t { kAny, kNumber, kNumberOrString, kNumberOrList, kString, kList, kSized };
  static constexpr size_t kMany = SIZE_MAX;

  std::string_view name;
  size_t min_arguments;
  size_t max_arguments;
  Takes takes;
  Type gives;
  bool has_predicate = false;  // Its second argument may be a block, and may use `#`.
  KedaRelease since = kOldestRelease;
};

// Null unless some release has it.
const Function* FindFunction(std::string_view name);
std::vector<std::string_view> FunctionNames();
// What a call gives. Fails if the function cannot take these arguments.
Type Apply(const Function& function, std::span<const Type> arguments);

// "a number", "a list" and so on.
std::string_view Describe(Type type);

}  // namespace scalegate::scaling::formula
