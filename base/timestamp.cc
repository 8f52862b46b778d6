#include "base/timestamp.h"

#include <algorithm>
#include <ctime>

#include <fmt/core.h>

#include "base/text.h"

namespace scalegate {

using std::chrono::microseconds;
using std::chrono::seconds;

std::optional<WallTime> ParseTimestamp(std::string_view text) {
  const std::string terminated(text);
  std::tm fields{};
  const char* rest = strptime(terminated.c_str(), "%Y-%m-%dT%H:%M:%S", &fields);
  if (rest == nullptr) return std::nullopt;
  microseconds fraction{0};
  if (*rest == '.') {
    microseconds digit_weight = seconds(1);
    for (++rest; IsDigit(*rest); ++rest) fraction += (*rest - '0') * (digit_weight /= 10);
  }
  std::tm zone{};
  if (strptime(rest, "%z", &zone) != terminated.c_str() + terminated.size()) return std::nullopt;
  constexpr int64_t kYear2200 = 7'258'118'400;
  return WallTime(seconds(std::clamp<int64_t>(timegm(&fields) - zone.tm_gmtoff, 0, kYear2200))) + fraction;
}

std::string FormatTimestamp(WallTime time) {
  const auto whole = std::chrono::floor<seconds>(time);
  const std::time_t since_epoch = whole.time_since_epoch().count();
  std::tm fields{};
  char text[32];
  std::strftime(text, sizeof(text), "%Y-%m-%dT%H:%M:%S", gmtime_r(&since_epoch, &fields));
  return fmt::format("{}.{:06}Z", text, std::chrono::floor<microseconds>(time - whole).count());
}

}  // namespace scalegate
