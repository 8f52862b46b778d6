#include "document/yaml/scalar.h"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <limits>
#include <string>

#include "base/text.h"

namespace scalegate::yaml {
namespace {

bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, text) != words.end();
}

// Removes a leading sign, and says whether it was a minus.
bool TakeSign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

int TakeBase(std::string_view& digits) {
  if (digits.size() < 2 || digits[0] != '0') return 10;
  const std::string prefix = Lower(digits.substr(0, 2));
  if (prefix != "0x" && prefix != "0b" && prefix != "0o") return 8;
  digits.remove_prefix(2);
  if (prefix == "0x") return 16;
  return prefix == "0b" ? 2 : 8;
}

std::optional<Value> ResolveInteger(std::string_view text) {
  const bool negative = TakeSign(text);
  const int base = TakeBase(text);
  uint64_t magnitude = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), magnitude, base);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  constexpr uint64_t kMax = std::numeric_limits<int64_t>::max();
  if (!negative) return magnitude <= kMax ? Value(magnitude) : Value(static_cast<double>(magnitude));
  if (magnitude > kMax + 1) return std::nullopt;
  return Value(0 - magnitude);
}

std::optional<Value> ResolveFloat(std::string_view text) {
  const bool negative = TakeSign(text);
  // from_chars would also take a second sign, "inf" and "nan".
  if (text.empty() || (!IsDigit(text[0]) && text[0] != '.')) return std::nullopt;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) return std::nullopt;
  // Go rounds what is too small to zero, and keeps what is too large as a string.
  if (error == std::errc::result_out_of_range && text.find('-') == std::string_view::npos)
    return std::nullopt;
  // kubectl sends 1.0 as 1.
  const Value value(negative ? -number : number);
  if (const std::optional<int64_t> whole = value.integer()) return Value(*whole);
  return value;
}

std::optional<Value> ResolveNumber(std::string_view text) {
  std::string_view magnitude = text;
  TakeSign(magnitude);
  if (IsOneOf(magnitude, {".inf", ".Inf", ".INF"})) return Value(std::numeric_limits<double>::infinity());
  if (IsOneOf(text, {".nan", ".NaN", ".NAN"})) return Value(std::numeric_limits<double>::quiet_NaN());
  if (text[0] == '.') return ResolveFloat(text);
  std::string digits(text);
  std::erase(digits, '_');
  if (std::optional<Value> integer = ResolveInteger(digits)) return integer;
  return ResolveFloat(digits);
}

}  // namespace

std::optional<Value> ResolvePlainScalar(std::string_view text) {
  if (IsOneOf(text, {"", "~", "null", "Null", "NULL"})) return Value();
  if (IsDigit(text[0]) || text[0] == '-' || text[0] == '+' || text[0] == '.') return ResolveNumber(text);
  if (IsOneOf(text, {"y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON"})) return true;
  if (IsOneOf(text, {"n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF"}))
    return false;
  return std::nullopt;
}

}  // namespace scalegate::yaml
