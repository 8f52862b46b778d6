#include "base/timestamp.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"

namespace scalegate {
namespace {

namespace chrono = std::chrono;

// A 0 in the layout stands for any digit.
bool Fits(std::string_view text, std::string_view layout) {
  return std::ranges::equal(text, layout,
                            [](char c, char wanted) { return wanted == '0' ? IsDigit(c) : c == wanted; });
}

int Number(std::string_view digits) { return static_cast<int>(*ParseInteger(digits)); }

std::optional<chrono::minutes> HoursAndMinutes(std::string_view text) {
  if (!Fits(text, "00:00") || text.substr(0, 2) > "23" || text.substr(3) > "59") return std::nullopt;
  return chrono::hours(Number(text.substr(0, 2))) + chrono::minutes(Number(text.substr(3)));
}

}  // namespace

std::optional<Instant> ParseInstant(std::string_view text) {
  constexpr std::string_view kLayout = "0000-00-00T00:00:00";
  if (!Fits(text.substr(0, kLayout.size()), kLayout)) return std::nullopt;
  const auto date =
      chrono::year(Number(text.substr(0, 4))) / Number(text.substr(5, 2)) / Number(text.substr(8, 2));
  const std::optional<chrono::minutes> clock = HoursAndMinutes(text.substr(11, 5));
  const chrono::seconds seconds(Number(text.substr(17, 2)));
  if (!date.ok() || !clock || seconds >= chrono::minutes(1)) return std::nullopt;
  Instant time{chrono::sys_days(date) + *clock + seconds};

  text.remove_prefix(kLayout.size());
  if (Fits(text.substr(0, 2), ".0")) {
    chrono::nanoseconds place = chrono::seconds(1);
    for (text.remove_prefix(1); !text.empty() && IsDigit(text[0]); text.remove_prefix(1)) {
      time.fraction += (text[0] - '0') * (place /= 10);
    }
  }
  if (text == "Z") return time;
  const auto offset =
      text.starts_with('+') || text.starts_with('-') ? HoursAndMinutes(text.substr(1)) : std::nullopt;
  if (!offset) return std::nullopt;
  time.seconds += text[0] == '-' ? *offset : -*offset;
  return time;
}

std::string FormatInstant(Instant time, std::optional<int> digits) {
  const chrono::sys_days day = chrono::floor<chrono::days>(time.seconds);
  const chrono::year_month_day date(day);
  const chrono::hh_mm_ss clock(time.seconds - day);
  std::string fraction = fmt::format(".{:09}", time.fraction.count());
  fraction.resize(1 + (digits ? *digits : fraction.find_last_not_of('0')));
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     fraction == "." ? "" : fraction);
}

std::optional<WallTime> ParseTimestamp(std::string_view text) {
  constexpr chrono::sys_seconds kLatest = chrono::sys_days(chrono::year(2200) / 1 / 1);
  const std::optional<Instant> time = ParseInstant(text);
  if (!time) return std::nullopt;
  return std::clamp(time->seconds, chrono::sys_seconds(), kLatest) + time->fraction;
}

std::string FormatTimestamp(WallTime time, int digits) {
  const chrono::sys_seconds whole = chrono::floor<chrono::seconds>(time);
  return FormatInstant({whole, time - whole}, digits);
}

}  // namespace scalegate
