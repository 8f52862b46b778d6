#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

// RFC 3339 times, such as 2030-01-31T12:00:00.25+01:00.
namespace scalegate {

// Any time of the years 0 to 9999, which is more than a WallTime holds.
struct Instant {
  std::chrono::sys_seconds seconds;
  std::chrono::nanoseconds fraction{};
};

std::optional<Instant> ParseInstant(std::string_view text);
// In UTC, with that many digits of the fraction (1 to 9), or by default as many as it needs.
std::string FormatInstant(Instant time, std::optional<int> digits = std::nullopt);

using WallTime = std::chrono::system_clock::time_point;

// A time beyond the clock's range gives the nearer end of that range.
std::optional<WallTime> ParseTimestamp(std::string_view text);
// By default Kubernetes' MicroTime: 2030-01-01T00:00:00.000000Z.
std::string FormatTimestamp(WallTime time, int digits = 6);

}  // namespace scalegate
