#include "scaling/formula/types.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"

namespace scalegate::scaling::formula {
namespace {

using Family = Operator::Family;

constexpr Operator kOperators[] = {
    {"|", 0, Family::kPipe},
    {"or", 10, Family::kLogical},
    {"||", 10, Family::kLogical},
    {"and", 15, Family::kLogical},
    {"&&", 15, Family::kLogical},
    {"==", 20, Family::kEquality},
    {"!=", 20, Family::kEquality},
    {"<", 20, Family::kOrder},
    {">", 20, Family::kOrder},
    {"<=", 20, Family::kOrder},
    {">=", 20, Family::kOrder},
    {"not", 20, Family::kTest},
    {"in", 20, Family::kTest},
    {"matches", 20, Family::kStringTest},
    {"contains", 20, Family::kStringTest},
    {"startsWith", 20, Family::kStringTest},
    {"endsWith", 20, Family::kStringTest},
    {"..", 25, Family::kRange},
    {"+", 30, Family::kArithmetic},
    {"-", 30, Family::kArithmetic},
    {"*", 60, Family::kArithmetic},
    {"/", 60, Family::kDivision},
    {"%", 60, Family::kRemainder},
    {"**", 100, Family::kDivision},
    {"^", 100, Family::kDivision},
    {"??", 500, Family::kOther},
};

using enum Function::Takes;
constexpr size_t kMany = Function::kMany;

// Where releases differ in a count, it is the wider one.
constexpr Function kFunctions[] = {
    {"abs", 1, 1, kNumber, Type::kUnknown},
    {"ceil", 1, 1, kNumber, Type::kFloat},
    {"floor", 1, 1, kNumber, Type::kFloat},
    {"round", 1, 1, kNumber, Type::kFloat},
    {"int", 1, 1, kNumberOrString, Type::kInteger},
    {"float", 1, 1, kNumberOrString, Type::kFloat},
    {"max", 1, kMany, kNumberOrList, Type::kUnknown},
    {"min", 1, kMany, kNumberOrList, Type::kUnknown},
    {"mean", 1, kMany, kNumberOrList, Type::kUnknown},
    {"median", 1, kMany, kNumberOrList, Type::kUnknown},
    {"len", 1, 1, kSized, Type::kInteger},
    {"all", 2, 2, kList, Type::kBool, true},
    {"any", 2, 2, kList, Type::kBool, true},
    {"none", 2, 2, kList, Type::kBool, true},
    {"one", 2, 2, kList, Type::kBool, true},
    {"filter", 2, 2, kList, Type::kList, true},
    {"map", 2, 2, kList, Type::kList, true},
    {"find", 2, 2, kList, Type::kUnknown, true},
    {"findIndex", 2, 2, kList, Type::kUnknown, true},
    {"findLast", 2, 2, kList, Type::kUnknown, true},
    {"findLastIndex", 2, 2, kList, Type::kUnknown, true},
    {"groupBy", 2, 2, kList, Type::kUnknown, true},
    {"count", 1, 2, kList, Type::kInteger, true},
    {"sum", 1, 2, kList, Type::kUnknown, true},
    {"sortBy", 2, 3, kList, Type::kList, true},
    {"reduce", 2, 3, kList, Type::kUnknown, true},
    {"first", 1, 1, kList, Type::kUnknown},
    {"last", 1, 1, kList, Type::kUnknown},
    {"fromPairs", 1, 1, kList, Type::kUnknown},
    {"reverse", 1, 1, kList, Type::kList},
    {"take", 2, 2, kList, Type::kList},
    {"sort", 1, 2, kList, Type::kList},
    {"concat", 1, kMany, kList, Type::kList},
    {"join", 1, 2, kList, Type::kString},
    {"uniq", 1, 1, kList, Type::kList, false, KedaRelease::k2_17},
    {"flatten", 1, 1, kList, Type::kList, false, KedaRelease::k2_17},
    {"keys", 1, 1, kAny, Type::kList},
    {"values", 1, 1, kAny, Type::kList},
    {"toPairs", 1, 1, kAny, Type::kList},
    {"get", 0, kMany, kAny, Type::kUnknown},
    {"string", 1, 1, kAny, Type::kString},
    {"type", 1, 1, kAny, Type::kString},
    {"toJSON", 1, 1, kAny, Type::kString},
    {"upper", 1, 1, kString, Type::kString},
    {"lower", 1, 1, kString, Type::kString},
    {"toBase64", 1, 1, kString, Type::kString},
    {"fromBase64", 1, 1, kString, Type::kString},
    {"trim", 1, 2, kString, Type::kString},
    {"trimPrefix", 1, 2, kString, Type::kString},
    {"trimSuffix", 1, 2, kString, Type::kString},
    {"repeat", 2, 2, kString, Type::kString},
    {"replace", 3, 4, kString, Type::kString},
    {"split", 2, 3, kString, Type::kList},
    {"splitAfter", 2, 3, kString, Type::kList},
    {"indexOf", 2, 2, kString, Type::kInteger},
    {"lastIndexOf", 2, 2, kString, Type::kInteger},
    {"hasPrefix", 2, 2, kString, Type::kBool},
    {"hasSuffix", 2, 2, kString, Type::kBool},
    {"fromJSON", 1, 1, kString, Type::kUnknown},
    {"duration", 1, 1, kString, Type::kUnknown},
    {"timezone", 1, 1, kString, Type::kUnknown, false, KedaRelease::k2_15},
    {"now", 0, 1, kAny, Type::kUnknown},
    {"date", 1, 4, kAny, Type::kUnknown},
    {"bitand", 2, 2, kNumber, Type::kInteger},
    {"bitor", 2, 2, kNumber, Type::kInteger},
    {"bitxor", 2, 2, kNumber, Type::kInteger},
    {"bitnand", 2, 2, kNumber, Type::kInteger},
    {"bitshl", 2, 2, kNumber, Type::kInteger},
    {"bitshr", 2, 2, kNumber, Type::kInteger},
    {"bitushr", 2, 2, kNumber, Type::kInteger},
    {"bitnot", 1, 1, kNumber, Type::kInteger},
};

bool Fits(Type type, Function::Takes takes) {
  if (type == Type::kUnknown || takes == kAny) return true;
  if (IsNumber(type)) return takes == kNumber || takes == kNumberOrString || takes == kNumberOrList;
  if (type == Type::kString) return takes == kString || takes == kNumberOrString || takes == kSized;
  if (type == Type::kList) return takes == kList || takes == kNumberOrList || takes == kSized;
  return type == Type::kMap && takes == kSized;
}

[[noreturn]] void FailType(Type type, std::string_view user, std::string_view needed) {
  Fail(fmt::format("passes {1} to {0}, which needs {2}", Quote(user), Describe(type), needed),
       type == Type::kBool       ? kChooseFix
       : needed == "a condition" ? "compare it, as in (a > 0)"
       : needed == "a list"      ? "put the values in brackets, as in sum([a, b])"
                            : "a trigger's name stands for one number, so combine numbers, as in max(a, b)");
}

void ExpectFit(Type type, Function::Takes takes, std::string_view user) {
  // In the order of Function::Takes.
  constexpr std::string_view kNeeds[] = {"",         "a number", "a number", "a number",
                                         "a string", "a list",   "a list"};
  if (!Fits(type, takes)) FailType(type, user, kNeeds[static_cast<size_t>(takes)]);
}

void ExpectComparable(const Operator& op, Type left, Type right) {
  const auto is_open = [](Type type) { return type == Type::kUnknown || type == Type::kNil; };
  if (left != right && !is_open(left) && !is_open(right) && !(IsNumber(left) && IsNumber(right))) {
    Fail(fmt::format("applies {} to {} and {}", Quote(op.symbol), Describe(left), Describe(right)),
         "use two numbers, and write a number without quotes");
  }
}

}  // namespace

void Fail(std::string why, std::string_view fix) { throw Stop{Flaw{std::move(why), std::string(fix)}}; }

std::string_view Describe(Type type) {
  // In the order of Type.
  constexpr std::string_view kNouns[] = {"a value",  "a number", "a number", "a condition",
                                         "a string", "a list",   "a map",    "nil"};
  return kNouns[static_cast<size_t>(type)];
}

void ExpectCondition(Type type, std::string_view user) {
  if (type != Type::kBool && type != Type::kUnknown && type != Type::kNil)
    FailType(type, user, "a condition");
}

void ExpectNumber(Type type, std::string_view user) { ExpectFit(type, kNumber, user); }

Type Combine(const Operator& op, Type left, Type right) {
  if (op.family == Family::kTest) return Type::kBool;
  if (op.family == Family::kOther) return left == right ? left : Type::kUnknown;
  const bool takes_strings = op.family == Family::kOrder || op.symbol == "+";
  for (const Type operand : {left, right}) {
    if (op.family == Family::kLogical) {
      ExpectCondition(operand, op.symbol);
    } else if (op.family != Family::kEquality) {
      ExpectFit(operand,
                op.family == Family::kStringTest ? kString
                : takes_strings                  ? kNumberOrString
                                                 : kNumber,
                op.symbol);
    }
    if ((op.family == Family::kRemainder || op.family == Family::kRange) && operand == Type::kFloat) {
      Fail(fmt::format("applies {} to a floating-point number, which every trigger's value is",
                       Quote(op.symbol)),
           "convert it first, as in int(a) % 2");
    }
  }
  ExpectComparable(op, left, right);
  if (op.family <= Family::kStringTest) return Type::kBool;
  if (op.family == Family::kRange) return Type::kList;
  if (left == Type::kUnknown || right == Type::kUnknown) return Type::kUnknown;
  return op.family == Family::kDivision ? Type::kFloat : std::max(left, right);
}

const Operator* FindOperator(std::string_view symbol) {
  const Operator* op = std::ranges::find(kOperators, symbol, &Operator::symbol);
  return op != std::end(kOperators) ? op : nullptr;
}

const Function* FindFunction(std::string_view name) {
  const Function* function = std::ranges::find(kFunctions, name, &Function::name);
  return function != std::end(kFunctions) ? function : nullptr;
}

std::vector<std::string_view> FunctionNames() {
  std::vector<std::string_view> names;
  for (const Function& function : kFunctions) names.push_back(function.name);
  return names;
}

Type Apply(const Function& function, std::span<const Type> arguments) {
  if (arguments.size() < function.min_arguments || arguments.size() > function.max_arguments) {
    const bool is_short = arguments.size() < function.min_arguments;
    const std::string_view bound = function.min_arguments == function.max_arguments ? ""
                                   : is_short                                       ? "at least "
                                                                                    : "at most ";
    Fail(fmt::format("calls {} with {}", Quote(function.name), Count(std::ssize(arguments), "argument")),
         fmt::format("give it {}{}", bound, is_short ? function.min_arguments : function.max_arguments));
  }
  if (!arguments.empty()) ExpectFit(arguments.front(), function.takes, function.name);
  // These keep the type of their numbers.
  const bool keeps_type = function.takes == kNumberOrList || function.name == "abs";
  const bool all_floats = std::ranges::count(arguments, Type::kFloat) == std::ssize(arguments);
  return keeps_type && all_floats ? Type::kFloat : function.gives;
}

}  // namespace scalegate::scaling::formula
