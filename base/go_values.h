#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// Numbers, exactly as the Go functions that KEDA calls read them. None of them trims.
namespace scalegate {

// KEDA reads numbers in metadata as JSON, which allows no `+`, no leading zero and no bare `.5`.
std::optional<int64_t> ParseJsonInteger(std::string_view text);
std::optional<double> ParseJsonFloat(std::string_view text);

// strconv.ParseFloat, which also takes hexadecimal, `Inf` and `NaN`.
std::optional<double> ParseGoFloat(std::string_view text);

}  // namespace scalegate
