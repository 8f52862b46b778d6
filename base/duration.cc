#include "base/duration.h"

#include "base/text.h"

namespace scalegate {
namespace {

std::string_view TakeUpTo(std::string_view& text, size_t end) {
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(taken.size());
  return taken;
}

std::optional<int64_t> NanosecondsIn(std::string_view unit, bool with_days) {
  constexpr int64_t kSecond = 1'000'000'000;
  constexpr int64_t kHour = 3600 * kSecond;
  if (unit == "ns") return 1;
  if (unit == "us" || unit == "\u00b5s" || unit == "\u03bcs") return 1'000;
  if (unit == "ms") return 1'000'000;
  if (unit == "s") return kSecond;
  if (unit == "m") return 60 * kSecond;
  if (unit == "h") return kHour;
  if (with_days && unit == "d") return 24 * kHour;
  if (with_days && unit == "w") return 7 * 24 * kHour;
  return std::nullopt;
}

}  // namespace

std::optional<int64_t> ParseGoDuration(std::string_view text, bool with_days) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text == "0") return 0;
  if (text.empty()) return std::nullopt;
  __int128 total = 0;
  while (!text.empty()) {
    const std::string_view whole = TakeDigits(text);
    if (text.starts_with('.')) text.remove_prefix(1);
    const std::string_view fraction = TakeDigits(text);
    if (whole.empty() && fraction.empty()) return std::nullopt;
    const auto count = whole.empty() ? 0 : ParseInteger(whole);
    const auto unit = NanosecondsIn(TakeUpTo(text, text.find_first_of(".0123456789")), with_days);
    if (!count || !unit) return std::nullopt;
    __int128 part = 0;
    __int128 scale = 1;
    for (const char digit : fraction.substr(0, 18)) {
      part = part * 10 + (digit - '0');
      scale *= 10;
    }
    total += static_cast<__int128>(*count) * *unit + part * *unit / scale;
    if (total > INT64_MAX) return std::nullopt;
  }
  return static_cast<int64_t>(negative ? -total : total);
}

}  // namespace scalegate
