#include <functional>

#include "base/quantity.h"
#include "cel/functions/conversions.h"
#include "cel/library.h"

// The quantity library of Kubernetes.
namespace scalegate::cel {
namespace {

using enum Overload::Style;

Quantity AsQuantity(const Value& value) {
  return value.is(Kind::kInt) ? Quantity::FromInteger(value.as_int()) : Quantity::FromNanos(value.nanos());
}

// Numbers are accepted since manifests may hold `cpu: 2` as well as `cpu: "2"`.
std::optional<Quantity> ParseQuantity(const Value& value) {
  if (value.is(Kind::kQuantity)) return AsQuantity(value);
  return value.is(Kind::kString) ? Quantity::Parse(value.text()) : Quantity::Parse(ScalarText(value));
}

Value ToQuantity(Arguments a, Context&) {
  const std::optional<Quantity> quantity = ParseQuantity(a[0]);
  return quantity ? Value::Quantity(quantity->nanos()) : Value::Error("not a quantity such as 500m or 2Gi");
}

Value AsInteger(Arguments a, Context&) {
  const Int128 units = a[0].nanos() / Quantity::kNanosPerUnit;
  if (a[0].nanos() % Quantity::kNanosPerUnit != 0 || units < INT64_MIN || units > INT64_MAX) {
    return Value::Error("the quantity does not fit an int; use asApproximateFloat()");
  }
  return Value::Int(static_cast<int64_t>(units));
}

Value Sign(Int128 number) { return Value::Int(number < 0 ? -1 : number > 0 ? 1 : 0); }

template <typename Operation>
Value Arithmetic(Arguments a, Context&) {
  return Value::Quantity(Operation()(AsQuantity(a[0]), AsQuantity(a[1])).nanos());
}

template <typename Operation>
Value Comparison(Arguments a, Context&) {
  return Value::Bool(Operation()(a[0].nanos(), a[1].nanos()));
}

constexpr KindSet kSources = kString | kNumber | kQuantity;

constexpr Overload kOverloads[] = {
    {kFunction, "quantity", {kSources}, Returns<Kind::kQuantity>, ToQuantity},
    {kFunction,
     "isQuantity",
     {kSources},
     Returns<Kind::kBool>,
     [](Arguments a, Context&) { return Value::Bool(ParseQuantity(a[0]).has_value()); }},
    {kEitherStyle,
     "sign",
     {kQuantity},
     Returns<Kind::kInt>,
     [](Arguments a, Context&) { return Sign(a[0].nanos()); }},
    {kMethod, "asInteger", {kQuantity}, Returns<Kind::kInt>, AsInteger},
    {kMethod,
     "isInteger",
     {kQuantity},
     Returns<Kind::kBool>,
     [](Arguments a, Context& context) { return Value::Bool(AsInteger(a, context).is(Kind::kInt)); }},
    {kMethod,
     "asApproximateFloat",
     {kQuantity},
     Returns<Kind::kDouble>,
     [](Arguments a, Context&) { return Value::Double(AsQuantity(a[0]).ToDouble()); }},
    {kMethod, "add", {kQuantity, kQuantity | kInt}, Returns<Kind::kQuantity>, Arithmetic<std::plus<>>},
    {kMethod, "sub", {kQuantity, kQuantity | kInt}, Returns<Kind::kQuantity>, Arithmetic<std::minus<>>},
    {kMethod, "isLessThan", {kQuantity, kQuantity}, Returns<Kind::kBool>, Comparison<std::less<>>},
    {kMethod, "isGreaterThan", {kQuantity, kQuantity}, Returns<Kind::kBool>, Comparison<std::greater<>>},
    {kMethod,
     "compareTo",
     {kQuantity, kQuantity},
     Returns<Kind::kInt>,
     [](Arguments a, Context&) { return Sign(a[0].nanos() - a[1].nanos()); }},
};

}  // namespace

std::span<const Overload> Quantities() { return kOverloads; }

}  // namespace scalegate::cel
