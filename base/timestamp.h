#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace scalegate {

using WallTime = std::chrono::system_clock::time_point;

// RFC 3339, to the microsecond. A time beyond the clock's range gives the nearer end of that range.
std::optional<WallTime> ParseTimestamp(std::string_view text);
// Kubernetes' MicroTime: 2030-01-01T00:00:00.000000Z.
std::string FormatTimestamp(WallTime time);

}  // namespace scalegate
