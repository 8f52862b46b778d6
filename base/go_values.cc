#include "base/go_values.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <string>

#include "base/text.h"

namespace scalegate {
namespace {

// Removes the first character if it is one of `any`.
bool Take(std::string_view& text, std::string_view any) {
  if (text.empty() || any.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

bool TakeJsonInteger(std::string_view& text) {
  Take(text, "-");
  return Take(text, "0") || !TakeDigits(text).empty();
}

// Nothing unless the whole text is a number within range. Underflow gives zero, as in Go.
std::optional<double> ToFiniteDouble(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (text.empty() || end != text.c_str() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

// Go allows `_` between digits, and after the `0x`.
bool UnderscoresSeparateDigits(std::string_view digits, bool hexadecimal) {
  const auto is_digit = [&](char c) {
    return hexadecimal ? std::isxdigit(static_cast<unsigned char>(c)) != 0 : IsDigit(c);
  };
  for (size_t at = digits.find('_'); at != std::string_view::npos; at = digits.find('_', at + 1)) {
    const bool follows_digit = at > 0 && (is_digit(digits[at - 1]) || (hexadecimal && at == 2));
    if (!follows_digit || at + 1 == digits.size() || !is_digit(digits[at + 1])) return false;
  }
  return true;
}

}  // namespace

std::optional<int64_t> ParseJsonInteger(std::string_view text) {
  std::string_view rest = text;
  return TakeJsonInteger(rest) && rest.empty() ? ParseInteger(text) : std::nullopt;
}

std::optional<double> ParseJsonFloat(std::string_view text) {
  std::string_view rest = text;
  if (!TakeJsonInteger(rest)) return std::nullopt;
  if (Take(rest, ".") && TakeDigits(rest).empty()) return std::nullopt;
  if (Take(rest, "eE")) {
    Take(rest, "+-");
    if (TakeDigits(rest).empty()) return std::nullopt;
  }
  return rest.empty() ? ToFiniteDouble(std::string(text)) : std::nullopt;
}

std::optional<double> ParseGoFloat(std::string_view text) {
  std::string lower = Lower(text);
  if (lower == "nan") return NAN;
  std::string_view digits = lower;
  Take(digits, "+-");
  if (digits == "inf" || digits == "infinity") return text.front() == '-' ? -HUGE_VAL : HUGE_VAL;
  if (digits.empty() || !(IsDigit(digits.front()) || digits.front() == '.')) return std::nullopt;
  const bool hexadecimal = digits.starts_with("0x");
  if (hexadecimal && digits.find('p') == std::string_view::npos) return std::nullopt;
  if (!UnderscoresSeparateDigits(digits, hexadecimal)) return std::nullopt;
  std::erase(lower, '_');
  return ToFiniteDouble(lower);
}

}  // namespace scalegate
