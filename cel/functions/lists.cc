#include "base/quantity.h"
#include "cel/library.h"

// The part of Kubernetes' list library that the macros cannot express.
namespace scalegate::cel {
namespace {

constexpr KindSet kSummable = kInt | kDouble | kQuantity;

Value Plus(const Value& a, const Value& b) {
  if (a.is(Kind::kDouble)) return Value::Double(a.as_double() + b.as_double());
  if (a.is(Kind::kQuantity)) {
    return Value::Quantity((Quantity::FromNanos(a.nanos()) + Quantity::FromNanos(b.nanos())).nanos());
  }
  int64_t sum = 0;
  return __builtin_add_overflow(a.as_int(), b.as_int(), &sum) ? Value::Error("integer overflow")
                                                              : Value::Int(sum);
}

Value Zero(Kind kind) {
  if (kind == Kind::kQuantity) return Value::Quantity(0);
  return kind == Kind::kDouble ? Value::Double(0) : Value::Int(0);
}

Value Total(const Value& list, Kind if_empty, Context& context) {
  if (!context.Charge(list.size())) return OverBudget();
  Value total = Zero(list.size() > 0 ? list.At(0).kind() : if_empty);
  for (size_t index = 0; index < list.size() && !total.is(Kind::kError); ++index) {
    const Value element = list.At(index);
    if (!element.is(total.kind())) return Value::Error("sum() takes a list of ints, doubles or quantities");
    total = Plus(total, element);
  }
  return total;
}

Type TypeOfTotal(Types t) {
  const Type element = t[0].element();
  return !element.is_never() && MayAccept(kSummable, element) ? element : Type::Int();
}

// One for each kind, since only the list's type says which zero an empty one adds up to.
template <Kind kElement>
constexpr Overload SumOf() {
  return {Overload::kMethod,
          "sum",
          {kList},
          TypeOfTotal,
          [](Arguments a, Context& context) { return Total(a[0], kElement, context); },
          Free,
          [](Types t) { return t[0].max_items(); },
          [](Types t) { return MayAccept(SetOf(kElement), t[0].element()); }};
}

constexpr Overload kOverloads[] = {SumOf<Kind::kInt>(), SumOf<Kind::kDouble>(), SumOf<Kind::kQuantity>()};

}  // namespace

std::span<const Overload> Lists() { return kOverloads; }

}  // namespace scalegate::cel
