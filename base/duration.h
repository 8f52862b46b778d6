#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace scalegate {

// Go's time.ParseDuration, in nanoseconds. `with_days` adds the units `d` and `w`.
std::optional<int64_t> ParseGoDuration(std::string_view text, bool with_days = false);

}  // namespace scalegate
