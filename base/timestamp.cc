#include "base/timestamp.h"

#include <algorithm>

#include <absl/time/time.h>
#include <fmt/core.h>
#include <re2/re2.h>

namespace scalegate {

namespace chrono = std::chrono;

std::optional<Instant> ParseInstant(std::string_view text) {
  // Abseil alone would also take spaces, lower case, a leap second and short fields, which Go refuses.
  static const auto* const layout = new RE2(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:[0-5]\d(\.\d+)?(Z|[-+]\d\d:\d\d))");
  const std::string whole(text);
  absl::Time time;
  if (!RE2::FullMatch(whole, *layout) || !absl::ParseTime(absl::RFC3339_full, whole, &time, nullptr))
    return std::nullopt;
  const int64_t seconds = absl::ToUnixSeconds(time);
  return Instant{chrono::sys_seconds(chrono::seconds(seconds)),
                 absl::ToChronoNanoseconds(time - absl::FromUnixSeconds(seconds))};
}

std::string FormatInstant(Instant time, std::optional<int> digits) {
  return absl::FormatTime(
      fmt::format("%E4Y-%m-%dT%H:%M:%E{}SZ", digits ? std::to_string(*digits) : "*"),
      absl::FromUnixSeconds(time.seconds.time_since_epoch().count()) + absl::FromChrono(time.fraction),
      absl::UTCTimeZone());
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
