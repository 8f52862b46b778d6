#include <algorithm>
#include <compare>
#include <functional>

#include "cel/comparison.h"
#include "cel/library.h"

namespace scalegate::cel {
namespace {

using enum Overload::Style;

constexpr KindSet kOrdered = kBool | kNumber | kString | kBytes | kTimestamp | kDuration | kQuantity;

Value Overflow() { return Value::Error("integer overflow"); }

// Integer arithmetic is done in 128 bits, then checked against the range of the first operand's kind.
Value Narrow(Int128 number, Kind kind) {
  if (kind == Kind::kUint)
    return number < 0 || number > UINT64_MAX ? Overflow() : Value::Uint(static_cast<uint64_t>(number));
  return number < INT64_MIN || number > INT64_MAX ? Overflow() : Value::Int(static_cast<int64_t>(number));
}

template <typename Operation>
Value OnIntegers(Arguments a, Context&) {
  return Narrow(Operation()(a[0].as_integer(), a[1].as_integer()), a[0].kind());
}

template <typename Operation>
Value OnDoubles(Arguments a, Context&) {
  return Value::Double(Operation()(a[0].as_double(), a[1].as_double()));
}

Value Multiply(Arguments a, Context&) {
  Int128 product = 0;
  return __builtin_mul_overflow(a[0].as_integer(), a[1].as_integer(), &product)
             ? Overflow()
             : Narrow(product, a[0].kind());
}

template <typename Operation>
Value Divide(Arguments a, Context& context) {
  return a[1].as_int() == 0 ? Value::Error("division by zero") : OnIntegers<Operation>(a, context);
}

Value JoinTexts(Arguments a, Context& context) {
  const size_t size = a[0].size() + a[1].size();
  if (!context.HasRoomFor(size) || !context.Charge(TextCost(size))) return OverBudget();
  char* room = context.arena().Allocate<char>(size).data();
  std::ranges::copy(a[1].text(), std::ranges::copy(a[0].text(), room).out);
  return a[0].is(Kind::kString) ? Value::String({room, size}) : Value::Bytes({room, size});
}

Value JoinLists(Arguments a, Context& context) {
  const size_t split = a[0].size();
  if (!context.Charge(split + a[1].size())) return OverBudget();
  const std::span<Value> elements = context.arena().Allocate<Value>(split + a[1].size());
  for (size_t index = 0; index < elements.size(); ++index) {
    elements[index] = index < split ? a[0].At(index) : a[1].At(index - split);
  }
  return Value::List(elements);
}

Type JoinedString(Types t) { return Type::String(Sum(t[0].max_bytes(), t[1].max_bytes())); }
Type JoinedBytes(Types t) { return Type::Bytes(Sum(t[0].max_bytes(), t[1].max_bytes())); }
Type JoinedList(Types t) {
  return Type::List(Join(t[0].element(), t[1].element()), Sum(t[0].max_items(), t[1].max_items()));
}

bool AreComparable(Types t) { return Comparable(t[0], t[1]); }

template <bool kWanted>
Value Equality(Arguments a, Context& context) {
  const Value same = Equal(a[0], a[1], context);
  return same.is(Kind::kError) ? same : Value::Bool(same.as_bool() == kWanted);
}

uint64_t EqualityWork(Types t) { return EqualCost(t[0], t[1]); }

template <bool (*kHolds)(std::partial_ordering)>
Value Ordering(Arguments a, Context& context) {
  const std::optional<std::partial_ordering> order = Order(a[0], a[1]);
  if (order) return Value::Bool(kHolds(*order));
  return context.Error("the values have no order between them", [&] {
    return std::string(ShortKindName(a[0].kind()))
        .append(" cannot be compared with ")
        .append(ShortKindName(a[1].kind()));
  });
}

bool Less(std::partial_ordering order) { return std::is_lt(order); }
bool AtMost(std::partial_ordering order) { return std::is_lteq(order); }
bool Greater(std::partial_ordering order) { return std::is_gt(order); }
bool AtLeast(std::partial_ordering order) { return std::is_gteq(order); }

Value InList(Arguments a, Context& context) {
  for (size_t index = 0; index < a[1].size(); ++index) {
    const Value same = Equal(a[0], a[1].At(index), context);
    if (same.is(Kind::kError) || same.as_bool()) return same;
  }
  return Value::Bool(false);
}

Value InMap(Arguments a, Context& context) {
  if (!context.Charge(LookupCost(a[1].size(), TextBytes(a[0])))) return OverBudget();
  return Value::Bool(a[1].Find(a[0]).has_value());
}

constexpr auto kGivesBool = Returns<Kind::kBool>;
constexpr auto kGivesInt = Returns<Kind::kInt>;
constexpr auto kGivesUint = Returns<Kind::kUint>;
constexpr auto kGivesDouble = Returns<Kind::kDouble>;

constexpr Overload kOverloads[] = {
    {kFunction, "!", {kBool}, kGivesBool, [](Arguments a, Context&) { return Value::Bool(!a[0].as_bool()); }},
    {kFunction,
     "-",
     {kInt},
     kGivesInt,
     [](Arguments a, Context&) { return Narrow(-a[0].as_integer(), Kind::kInt); }},
    {kFunction,
     "-",
     {kDouble},
     kGivesDouble,
     [](Arguments a, Context&) { return Value::Double(-a[0].as_double()); }},

    {kFunction, "+", {kInt, kInt}, kGivesInt, OnIntegers<std::plus<>>},
    {kFunction, "-", {kInt, kInt}, kGivesInt, OnIntegers<std::minus<>>},
    {kFunction, "*", {kInt, kInt}, kGivesInt, Multiply},
    {kFunction, "/", {kInt, kInt}, kGivesInt, Divide<std::divides<>>},
    {kFunction, "%", {kInt, kInt}, kGivesInt, Divide<std::modulus<>>},
    {kFunction, "+", {kUint, kUint}, kGivesUint, OnIntegers<std::plus<>>},
    {kFunction, "-", {kUint, kUint}, kGivesUint, OnIntegers<std::minus<>>},
    {kFunction, "*", {kUint, kUint}, kGivesUint, Multiply},
    {kFunction, "/", {kUint, kUint}, kGivesUint, Divide<std::divides<>>},
    {kFunction, "%", {kUint, kUint}, kGivesUint, Divide<std::modulus<>>},
    {kFunction, "+", {kDouble, kDouble}, kGivesDouble, OnDoubles<std::plus<>>},
    {kFunction, "-", {kDouble, kDouble}, kGivesDouble, OnDoubles<std::minus<>>},
    {kFunction, "*", {kDouble, kDouble}, kGivesDouble, OnDoubles<std::multiplies<>>},
    {kFunction, "/", {kDouble, kDouble}, kGivesDouble, OnDoubles<std::divides<>>},
    {kFunction, "+", {kString, kString}, JoinedString, JoinTexts, Free},
    {kFunction, "+", {kBytes, kBytes}, JoinedBytes, JoinTexts, Free},
    {kFunction, "+", {kList, kList}, JoinedList, JoinLists},

    {kFunction, "==", {kAny, kAny}, kGivesBool, Equality<true>, Free, EqualityWork, AreComparable},
    {kFunction, "!=", {kAny, kAny}, kGivesBool, Equality<false>, Free, EqualityWork, AreComparable},
    {kFunction,
     "<",
     {kOrdered, kOrdered},
     kGivesBool,
     Ordering<Less>,
     PriceOfComparing,
     nullptr,
     AreComparable},
    {kFunction,
     "<=",
     {kOrdered, kOrdered},
     kGivesBool,
     Ordering<AtMost>,
     PriceOfComparing,
     nullptr,
     AreComparable},
    {kFunction,
     ">",
     {kOrdered, kOrdered},
     kGivesBool,
     Ordering<Greater>,
     PriceOfComparing,
     nullptr,
     AreComparable},
    {kFunction,
     ">=",
     {kOrdered, kOrdered},
     kGivesBool,
     Ordering<AtLeast>,
     PriceOfComparing,
     nullptr,
     AreComparable},
    {kFunction,
     "in",
     {kAny, kList},
     kGivesBool,
     InList,
     Free,
     [](Types t) { return Product(t[1].max_items(), EqualCost(t[0], t[1].element())); },
     [](Types t) { return Comparable(t[0], t[1].element()); }},
    {kFunction,
     "in",
     {kAny, kMap},
     kGivesBool,
     InMap,
     Free,
     [](Types t) { return LookupCost(t[1].max_items(), t[0].max_bytes()); },
     [](Types t) { return Comparable(t[0], t[1].key()); }},

    {kEitherStyle,
     "size",
     {kBytes | kList | kMap},
     kGivesInt,
     [](Arguments a, Context&) { return Value::Int(static_cast<int64_t>(a[0].size())); },
     Free},
};

}  // namespace

std::span<const Overload> Operators() { return kOverloads; }

}  // namespace scalegate::cel
