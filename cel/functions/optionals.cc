#include "cel/library.h"

// or(), orValue(), optMap() and optFlatMap() evaluate lazily, so they are macros.
namespace scalegate::cel {
namespace {

using enum Overload::Style;

bool IsZero(const Value& value) {
  if (Accepts(kBool | kNumber, value)) return value.ToDouble() == 0;
  if (Accepts(kString | kBytes | kList | kMap, value)) return value.size() == 0;
  if (Accepts(kDuration | kQuantity, value)) return value.nanos() == 0;
  return value.is(Kind::kNull);
}

Value Of(Arguments a, Context& context) { return Value::Optional(context.arena().Copy(a[0])); }

Type OptionalOfArgument(Types t) { return Type::Optional(t[0]); }

constexpr Overload kOverloads[] = {
    {kFunction, "optional.of", {kAny}, OptionalOfArgument, Of, Free},
    {kFunction,
     "optional.ofNonZeroValue",
     {kAny},
     OptionalOfArgument,
     [](Arguments a, Context& context) { return IsZero(a[0]) ? Value::None() : Of(a, context); },
     Free},
    {kFunction,
     "optional.none",
     {},
     [](Types) { return Type::Optional(Type()); },
     [](Arguments, Context&) { return Value::None(); }},
    {kMethod,
     "hasValue",
     {kOptional},
     Returns<Kind::kBool>,
     [](Arguments a, Context&) { return Value::Bool(a[0].content() != nullptr); }},
    {kMethod,
     "value",
     {kOptional},
     [](Types t) { return t[0].element(); },
     [](Arguments a, Context&) {
       return a[0].content() ? *a[0].content() : Value::Error("the optional has no value");
     }},
};

}  // namespace

std::span<const Overload> Optionals() { return kOverloads; }

}  // namespace scalegate::cel
