#include "cel/comparison.h"

#include <algorithm>

namespace scalegate::cel {
namespace {

bool IsTrue(const Value& value) { return value.is(Kind::kBool) && value.as_bool(); }

Value ListsEqual(const Value& a, const Value& b, Context& context, int depth) {
  for (size_t index = 0; index < a.size(); ++index) {
    const Value same = Equal(a.At(index), b.At(index), context, depth);
    if (!IsTrue(same)) return same;
  }
  return Value::Bool(true);
}

Value MapsEqual(const Value& a, const Value& b, Context& context, int depth) {
  const uint64_t scan = ScanCost(b.size());
  for (size_t index = 0; index < a.size(); ++index) {
    if (!context.Charge(scan)) return OverBudget();
    const Entry entry = a.EntryAt(index);
    const std::optional<Value> other = b.Find(entry.key);
    if (!other) return Value::Bool(false);
    // Only a key that both hold is within the bounds of both.
    if (!context.Charge(Product(scan, TextCost(TextBytes(entry.key))))) return OverBudget();
    const Value same = Equal(entry.value, *other, context, depth);
    if (!IsTrue(same)) return same;
  }
  return Value::Bool(true);
}

// The most that comparing a value of this type with anything costs.
uint64_t TraversalCost(const Type& type) {
  const uint64_t scan = ScanCost(type.max_items());
  switch (type.kind()) {
    case Kind::kOptional:
      return std::max<uint64_t>(1, TraversalCost(type.element()));
    case Kind::kList:
    case Kind::kMap:
      return Sum(1, Product(type.max_items(),
                            Sum(Product(scan, type.key().bounds().weight), TraversalCost(type.element()))));
    case Kind::kObject: {
      uint64_t cost = Sum(1, Product(scan, type.unlisted().bounds().weight));
      for (const Field& field : type.fields()) {
        cost = Sum(cost, Product(scan, VisitCost(field.name.size())), TraversalCost(field.type));
      }
      return cost;
    }
    default:
      return Product(scan, type.bounds().weight);
  }
}

}  // namespace

std::optional<std::partial_ordering> Order(const Value& a, const Value& b) {
  if (IsNumber(a.kind()) && IsNumber(b.kind())) {
    if (a.is(Kind::kDouble) || b.is(Kind::kDouble)) return a.ToDouble() <=> b.ToDouble();
    return a.as_integer() <=> b.as_integer();
  }
  if (a.kind() != b.kind()) return std::nullopt;
  switch (a.kind()) {
    case Kind::kBool:
      return a.as_int() <=> b.as_int();
    case Kind::kString:
    case Kind::kBytes:
      return a.text() <=> b.text();
    case Kind::kTimestamp:
    case Kind::kDuration:
    case Kind::kQuantity:
      return a.nanos() <=> b.nanos();
    default:
      return std::nullopt;
  }
}

bool ScalarsEqual(const Value& a, const Value& b) {
  if (a.kind() == b.kind()) {
    if (a.is(Kind::kString) || a.is(Kind::kBytes)) return a.text() == b.text();
    if (a.is(Kind::kNull)) return true;
    if (a.is(Kind::kType)) return a.as_type() == b.as_type();
  }
  return Order(a, b) == std::partial_ordering::equivalent;
}

Value Equal(const Value& a, const Value& b, Context& context, int depth) {
  if (a.is(Kind::kError)) return a;
  if (b.is(Kind::kError)) return b;
  if (depth > kMaxValueDepth) return TooDeep();
  const bool optionals = a.is(Kind::kOptional) && b.is(Kind::kOptional);
  if (optionals && a.content() && b.content()) return Equal(*a.content(), *b.content(), context, depth + 1);

  if (!context.Charge(VisitCost(std::min(TextBytes(a), TextBytes(b))))) return OverBudget();
  if (optionals) return Value::Bool(!a.content() && !b.content());
  if (a.kind() == b.kind() && a.size() == b.size()) {
    if (a.is(Kind::kList)) return ListsEqual(a, b, context, depth + 1);
    if (a.is(Kind::kMap)) return MapsEqual(a, b, context, depth + 1);
  }
  return Value::Bool(ScalarsEqual(a, b));
}

uint64_t EqualCost(const Type& a, const Type& b) { return std::min(TraversalCost(a), TraversalCost(b)); }

}  // namespace scalegate::cel
