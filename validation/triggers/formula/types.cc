#include "validation/triggers/formula/types.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"

namespace scalegate::triggers::formula {
namespace {

using Family = Operator::Family;

constexpr Operator kOperators[] = {
    {"|", 0, Family::kPipe},           {"or", 10, Family::kLogical},    {"||", 10, Family::kLogical},
    {"and", 15, Family::kLogical},     {"&&", 15, Family::kLogical},    {"==", 20, Family::kTest},
    {"!=", 20, Family::kTest},         {"<", 20, Family::kOrder},       {">", 20, Family::kOrder},
    {"<=", 20, Family::kOrder},        {">=", 20, Family::kOrder},      {"not", 20, Family::kTest},
    {"in", 20, Family::kTest},         {"matches", 20, Family::kTest},  {"contains", 20, Family::kTest},
    {"startsWith", 20, Family::kTest}, {"endsWith", 20, Family::kTest}, {"..", 25, Family::kOther},
    {"+", 30, Family::kArithmetic},    {"-", 30, Family::kArithmetic},  {"*", 60, Family::kArithmetic},
    {"/", 60, Family::kDivision},      {"%", 60, Family::kRemainder},   {"**", 100, Family::kDivision},
    {"^", 100, Family::kDivision},     {"??", 500, Family::kOther},
};

constexpr std::string_view kFunctions[] = {
    "abs",        "all",      "any",         "bitand",     "bitnand",    "bitnot",   "bitor",
    "bitshl",     "bitshr",   "bitushr",     "bitxor",     "ceil",       "concat",   "count",
    "date",       "duration", "filter",      "find",       "findIndex",  "findLast", "findLastIndex",
    "first",      "flatten",  "float",       "floor",      "fromBase64", "fromJSON", "fromPairs",
    "get",        "groupBy",  "hasPrefix",   "hasSuffix",  "indexOf",    "int",      "join",
    "keys",       "last",     "lastIndexOf", "len",        "lower",      "map",      "max",
    "mean",       "median",   "min",         "none",       "now",        "one",      "reduce",
    "repeat",     "replace",  "reverse",     "round",      "sort",       "sortBy",   "split",
    "splitAfter", "string",   "sum",         "take",       "timezone",   "toBase64", "toJSON",
    "toPairs",    "trim",     "trimPrefix",  "trimSuffix", "type",       "uniq",     "upper",
    "values"};
constexpr std::string_view kPredicateFunctions[] = {
    "all",     "any", "count", "filter", "find",   "findIndex", "findLast", "findLastIndex",
    "groupBy", "map", "none",  "one",    "reduce", "sortBy",    "sum"};

}  // namespace

void Fail(std::string why, std::string_view fix) { throw Stop{Flaw{std::move(why), std::string(fix)}}; }

void ExpectCondition(Type type, std::string_view user) {
  if (IsNumber(type))
    Fail(fmt::format("gives {} a number where it needs a condition", Quote(user)),
         "compare the number, as in (a > 0)");
}

void ExpectNumber(Type type, std::string_view user) {
  if (type == Type::kBool)
    Fail(fmt::format("gives {} a condition where it needs a number", Quote(user)), kChooseFix);
}

Type Combine(const Operator& op, Type left, Type right) {
  if (op.family == Family::kTest) return Type::kBool;
  if (op.family == Family::kOther) return Type::kUnknown;
  for (const Type operand : {left, right}) {
    (op.family == Family::kLogical ? ExpectCondition : ExpectNumber)(operand, op.symbol);
    if (op.family == Family::kRemainder && operand == Type::kFloat) {
      Fail("applies \"%\" to a floating-point number, which every trigger's value is",
           "convert it first, as in int(a) % 2");
    }
  }
  if (op.family == Family::kLogical || op.family == Family::kOrder) return Type::kBool;
  if (!IsNumber(left) || !IsNumber(right)) return Type::kUnknown;
  return op.family == Family::kDivision ? Type::kFloat : std::max(left, right);
}

const Operator* FindOperator(std::string_view symbol) {
  const Operator* op = std::ranges::find(kOperators, symbol, &Operator::symbol);
  return op != std::end(kOperators) ? op : nullptr;
}

std::span<const std::string_view> Functions() { return kFunctions; }

bool IsFunction(std::string_view name) { return std::ranges::count(kFunctions, name) > 0; }

bool TakesPredicate(std::string_view function) {
  return std::ranges::count(kPredicateFunctions, function) > 0;
}

}  // namespace scalegate::triggers::formula
