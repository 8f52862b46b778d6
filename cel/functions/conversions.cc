#include "cel/functions/conversions.h"

#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "base/quantity.h"
#include "base/text.h"
#include "cel/functions/times.h"
#include "cel/library.h"

namespace scalegate::cel {
namespace {

using enum Overload::Style;

Value OutOfRange() { return Value::Error("the number is out of range for the conversion"); }

template <typename Number>
std::optional<Number> ParseWhole(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number = 0;
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), number);
  return status == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

Value NumberToInt(Arguments a, Context&) {
  if (!a[0].is(Kind::kDouble))
    return a[0].as_integer() > INT64_MAX ? OutOfRange() : Value::Int(a[0].as_int());
  return std::abs(a[0].as_double()) < 0x1p63 ? Value::Int(static_cast<int64_t>(a[0].as_double()))
                                             : OutOfRange();
}

Value NumberToUint(Arguments a, Context&) {
  if (!a[0].is(Kind::kDouble)) return a[0].as_integer() < 0 ? OutOfRange() : Value::Uint(a[0].as_uint());
  const double number = a[0].as_double();
  return number >= 0 && number < 0x1p64 ? Value::Uint(static_cast<uint64_t>(number)) : OutOfRange();
}

Value StringToInt(Arguments a, Context&) {
  const std::optional<int64_t> number = ParseInteger(a[0].text());
  return number ? Value::Int(*number) : Value::Error("the string is not an int");
}

Value StringToUint(Arguments a, Context&) {
  const std::optional<uint64_t> number = ParseWhole<uint64_t>(a[0].text());
  return number ? Value::Uint(*number) : Value::Error("the string is not a uint");
}

Value StringToDouble(Arguments a, Context&) {
  const std::optional<double> number = ParseWhole<double>(a[0].text());
  return number ? Value::Double(*number) : Value::Error("the string is not a double");
}

Value StringToBool(Arguments a, Context&) {
  const std::optional<bool> truth = ParseGoBool(a[0].text());
  return truth ? Value::Bool(*truth) : Value::Error("the string is not a bool");
}

Value BytesToString(Arguments a, Context&) {
  const bool valid = FindInvalidUtf8(a[0].text()) == std::string_view::npos;
  return valid ? Value::String(a[0].text()) : Value::Error("the bytes are not valid UTF-8");
}

Value Identity(Arguments a, Context&) { return a[0]; }

constexpr Overload kOverloads[] = {
    {kFunction, "bool", {kBool}, Returns<Kind::kBool>, Identity},
    {kFunction, "bool", {kString}, Returns<Kind::kBool>, StringToBool},
    {kFunction, "int", {kNumber}, Returns<Kind::kInt>, NumberToInt},
    {kFunction, "int", {kString}, Returns<Kind::kInt>, StringToInt},
    {kFunction, "uint", {kNumber}, Returns<Kind::kUint>, NumberToUint},
    {kFunction, "uint", {kString}, Returns<Kind::kUint>, StringToUint},
    {kFunction,
     "double",
     {kNumber},
     Returns<Kind::kDouble>,
     [](Arguments a, Context&) { return Value::Double(a[0].ToDouble()); }},
    {kFunction, "double", {kString}, Returns<Kind::kDouble>, StringToDouble},
    {kFunction, "string", {kString}, ReturnsSameLength, Identity, Free},
    {kFunction, "string", {kBytes}, ReturnsSameLength, BytesToString},
    {kFunction,
     "string",
     {kBool | kNumber | kTimestamp | kDuration | kQuantity},
     ReturnsString<kMaxScalarText>,
     [](Arguments a, Context& context) { return context.NewString(ScalarText(a[0])); }},
    {kFunction,
     "bytes",
     {kString | kBytes},
     [](Types t) { return Type::Bytes(t[0].max_bytes()); },
     [](Arguments a, Context&) { return Value::Bytes(a[0].text()); },
     Free},
    {kFunction, "dyn", {kAny}, [](Types t) { return Type::Dyn(t[0].bounds()); }, Identity, Free},
    {kFunction,
     "type",
     {kAny},
     Returns<Kind::kType>,
     [](Arguments a, Context&) { return Value::TypeOf(a[0].kind()); },
     Free},
};

}  // namespace

std::string ScalarText(const Value& value) {
  switch (value.kind()) {
    case Kind::kBool:
      return value.as_bool() ? "true" : "false";
    case Kind::kInt:
    case Kind::kUint:
      return fmt::format("{}", value.as_integer());
    case Kind::kDouble:
      if (std::isinf(value.as_double())) return value.as_double() > 0 ? "Infinity" : "-Infinity";
      return std::isnan(value.as_double()) ? "NaN" : fmt::format("{}", value.as_double());
    case Kind::kTimestamp:
      return TimestampText(value.nanos());
    case Kind::kDuration:
      return DurationText(value.nanos());
    case Kind::kQuantity:
      return Quantity::FromNanos(value.nanos()).ToString();
    case Kind::kType:
      return std::string(KindName(value.as_type()));
    default:
      return "null";
  }
}

std::span<const Overload> Conversions() { return kOverloads; }

}  // namespace scalegate::cel
