#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include <fmt/core.h>

#include "base/text.h"
#include "cel/functions/conversions.h"
#include "cel/library.h"

namespace scalegate::cel {
namespace {

constexpr int kMaxPrecision = 100;
// The widest clause is %f of the largest double.
constexpr uint64_t kMaxClauseBytes = 320 + kMaxPrecision;
// For each unit of weight: a scalar with its punctuation, or 16 bad bytes that each become three.
constexpr uint64_t kMaxBytesPerWeight = kMaxScalarText + 16;

// Each step returns false after setting the error.
class Formatter {
 public:
  explicit Formatter(Context& context) : context_(context) {}

  Value Format(std::string_view format, const Value& arguments) {
    size_t next = 0;
    while (!format.empty()) {
      if (format[0] != '%' || format.starts_with("%%")) {
        out_ += format[0];
        format.remove_prefix(format[0] == '%' ? 2 : 1);
      } else if (next == arguments.size()) {
        return Value::Error("the format has more clauses than arguments");
      } else if (!TakeClause(format, arguments.At(next++))) {
        return error_;
      }
    }
    return context_.NewString(out_);
  }

 private:
  bool Fail(const Value& error) {
    error_ = error;
    return false;
  }

  bool Pay(const Value& value) {
    if (value.is(Kind::kError)) return Fail(value);
    return (context_.Charge(VisitCost(TextBytes(value))) && context_.HasRoomFor(out_.size())) ||
           Fail(OverBudget());
  }

  bool TakeClause(std::string_view& format, const Value& value) {
    format.remove_prefix(1);
    int precision = 6;
    if (format.starts_with('.')) {
      precision = 0;
      for (format.remove_prefix(1); !format.empty() && IsDigit(format[0]); format.remove_prefix(1)) {
        precision = precision * 10 + (format[0] - '0');
        if (precision > kMaxPrecision)
          return Fail(Value::Error("the precision of a format clause is too large"));
      }
    }
    if (format.empty()) return Fail(Value::Error("the format ends inside a clause"));
    const char verb = format[0];
    format.remove_prefix(1);
    if (verb == 's') return AppendAny(value, 0);
    if (!Pay(value)) return false;
    return AppendNumeric(verb, precision, value) ||
           Fail(Value::Error("a format clause is unknown, or does not suit its argument"));
  }

  bool AppendNumeric(char verb, int precision, const Value& value) {
    if (verb == 'd' || verb == 'e' || verb == 'f') {
      if (!IsNumber(value.kind())) return false;
      if (verb == 'd' || !std::isfinite(value.ToDouble())) {
        out_ += ScalarText(value);
      } else {
        out_ += fmt::format(fmt::runtime(verb == 'e' ? "{:.{}e}" : "{:.{}f}"), value.ToDouble(), precision);
      }
      return true;
    }
    const bool hexadecimal = verb == 'x' || verb == 'X';
    if (hexadecimal && Accepts(kString | kBytes, value)) {
      const char* digits = verb == 'x' ? "0123456789abcdef" : "0123456789ABCDEF";
      for (const uint8_t byte : value.text()) out_.append({digits[byte / 16], digits[byte % 16]});
      return true;
    }
    if (!hexadecimal && verb != 'o' && verb != 'b') return false;
    if (!Accepts(kInt | kUint | (verb == 'b' ? kBool : 0), value)) return false;
    out_ += fmt::format(fmt::runtime(std::string{'{', ':', verb, '}'}), value.as_integer());
    return true;
  }

  bool AppendAny(const Value& value, int depth) {
    if (depth > kMaxValueDepth) return Fail(TooDeep());
    if (!Pay(value)) return false;
    switch (value.kind()) {
      case Kind::kOptional:
        return Fail(Value::Error("an optional cannot be formatted; use orValue()"));
      case Kind::kList:
        return AppendList(value, depth + 1);
      case Kind::kMap:
        return AppendMap(value, depth + 1);
      case Kind::kString:
      case Kind::kBytes:
        for (std::string_view rest = value.text(); !rest.empty();) AppendUtf8(out_, TakeCodePoint(rest));
        return true;
      default:
        out_ += ScalarText(value);
        return true;
    }
  }

  bool AppendList(const Value& list, int depth) {
    out_ += '[';
    for (size_t index = 0; index < list.size(); ++index) {
      if (index > 0) out_ += ", ";
      if (!AppendAny(list.At(index), depth)) return false;
    }
    out_ += ']';
    return true;
  }

  bool AppendMap(const Value& map, int depth) {
    std::multimap<std::string, Value> sorted;
    for (size_t index = 0; index < map.size(); ++index) {
      const Entry entry = map.EntryAt(index);
      if (!Pay(entry.key)) return false;
      sorted.emplace(entry.key.is(Kind::kString) ? std::string(entry.key.text()) : ScalarText(entry.key),
                     entry.value);
    }
    out_ += '{';
    std::string_view separator;
    for (const auto& [key, value] : sorted) {
      out_.append(separator).append(key).append(": ");
      separator = ", ";
      if (!AppendAny(value, depth)) return false;
    }
    out_ += '}';
    return true;
  }

  Context& context_;
  std::string out_;
  Value error_;
};

Type Formatted(Types t) {
  return Type::String(Sum(t[0].max_bytes(), Product(t[1].max_items(), kMaxClauseBytes),
                          Product(t[1].bounds().weight, kMaxBytesPerWeight)));
}

constexpr Overload kOverloads[] = {
    {Overload::kMethod,
     "format",
     {kString, kList},
     Formatted,
     [](Arguments a, Context& context) { return Formatter(context).Format(a[0].text(), a[1]); },
     PriceOfReading,
     [](Types t) { return t[1].bounds().weight; }},
};

}  // namespace

std::span<const Overload> Formatting() { return kOverloads; }

}  // namespace scalegate::cel
