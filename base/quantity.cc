#include "base/quantity.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"

namespace scalegate {
namespace {

using Nanos = Quantity::Nanos;

constexpr Nanos kLargest = Nanos{1} << 124;
constexpr std::string_view kLargePrefixes = "KMGTPE";

Nanos SaturatingProduct(Nanos a, Nanos b) {
  if (a == 0 || b == 0) return 0;
  const auto magnitude = [](Nanos n) { return n < 0 ? -n : n; };
  if (magnitude(a) <= kLargest / magnitude(b)) return a * b;
  return (a < 0) == (b < 0) ? kLargest : -kLargest;
}

struct Scale {
  int64_t power_of_ten = 0;
  int power_of_two = 0;
};

std::optional<Scale> ParseSuffix(std::string_view suffix) {
  if (suffix.empty()) return Scale{};
  if (suffix.size() == 1) {
    const size_t index = std::string_view("num kMGTPE").find(suffix[0]);
    if (index == std::string_view::npos || suffix[0] == ' ') return std::nullopt;
    return Scale{.power_of_ten = 3 * (static_cast<int64_t>(index) - 3)};
  }
  if (const size_t index = kLargePrefixes.find(suffix[0]);
      index != std::string_view::npos && suffix.substr(1) == "i") {
    return Scale{.power_of_two = 10 * static_cast<int>(index + 1)};
  }
  const std::optional<int64_t> exponent = ParseInteger(suffix.substr(1));
  if ((suffix[0] != 'e' && suffix[0] != 'E') || !exponent) return std::nullopt;
  return Scale{.power_of_ten = std::clamp<int64_t>(*exponent, INT32_MIN, INT32_MAX)};
}

}  // namespace

Quantity Quantity::FromNanos(Nanos nanos) {
  Quantity quantity;
  quantity.nanos_ = std::clamp(nanos, -kLargest, kLargest);
  return quantity;
}

std::optional<Quantity> Quantity::Parse(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const bool negative = text[0] == '-';
  if (negative || text[0] == '+') text.remove_prefix(1);

  Nanos digits = 0;
  int64_t power_of_ten = 9;
  bool has_digits = false;
  bool in_fraction = false;
  for (; !text.empty() && (IsDigit(text[0]) || (text[0] == '.' && !in_fraction)); text.remove_prefix(1)) {
    if (text[0] == '.') {
      in_fraction = true;
    } else if (digits <= kLargest / 10) {
      has_digits = true;
      digits = digits * 10 + (text[0] - '0');
      if (in_fraction) --power_of_ten;
    } else if (!in_fraction) {
      ++power_of_ten;
    }
  }
  const std::optional<Scale> scale = ParseSuffix(text);
  if (!scale) return std::nullopt;
  // Kubernetes lets the digits be missing, except where it leaves its fast path.
  if (!has_digits && (scale->power_of_two >= 50 || scale->power_of_ten < -9)) return std::nullopt;

  Nanos nanos = SaturatingProduct(digits, Nanos{1} << scale->power_of_two);
  power_of_ten += scale->power_of_ten;
  for (; power_of_ten > 0 && nanos > 0 && nanos < kLargest; --power_of_ten)
    nanos = SaturatingProduct(nanos, 10);
  for (; power_of_ten < 0 && nanos > 1; ++power_of_ten) nanos = (nanos + 9) / 10;
  return FromNanos(negative ? -nanos : nanos);
}

Quantity Quantity::operator*(int64_t factor) const { return FromNanos(SaturatingProduct(nanos_, factor)); }

std::string Quantity::ToString() const {
  if (nanos_ == 0) return "0";
  Nanos amount = nanos_;
  for (const char suffix : {'n', 'u', 'm'}) {
    if (amount % 1000 != 0) return fmt::format("{}{}", amount, suffix);
    amount /= 1000;
  }
  std::string shortest = fmt::format("{}", amount);
  if (amount < 10'000 && amount > -10'000) return shortest;
  for (const int base : {1024, 1000}) {
    Nanos scaled = amount;
    for (size_t index = 0; index < kLargePrefixes.size() && scaled % base == 0; ++index) {
      scaled /= base;
      const char prefix = base == 1000 && index == 0 ? 'k' : kLargePrefixes[index];
      std::string spelling = fmt::format("{}{}{}", scaled, prefix, base == 1024 ? "i" : "");
      if (spelling.size() < shortest.size()) shortest = std::move(spelling);
    }
  }
  return shortest;
}

}  // namespace scalegate
