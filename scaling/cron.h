#pragma once

#include <bitset>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "base/flaw.h"

namespace scalegate::scaling {

// When an expression fires. Each set is indexed by the field's own numbers.
struct CronSchedule {
  using Set = std::bitset<64>;

  std::string zone{};  // Of a `TZ=` prefix.
  Set minutes{};
  Set hours{};
  Set days{};
  Set months{};
  Set weekdays{};
  bool needs_both_days = false;  // Otherwise either the day of the month or the weekday is enough.

  bool FiresOn(std::chrono::sys_days local_day) const;
  // The first Unix time after this one at which it fires. Like KEDA's parser, it gives up after five years.
  std::optional<int64_t> Next(int64_t time) const;
};

// Nothing for an expression that DiagnoseCron refuses.
std::optional<CronSchedule> ParseCron(std::string_view text);

// Nothing if the cron scaler's parser takes the expression: five fields, after an optional `TZ=zone`.
std::optional<Flaw> DiagnoseCron(std::string_view text);

// Nothing for a name that Go's time.LoadLocation finds.
std::optional<Flaw> DiagnoseTimeZone(std::string_view name);

}  // namespace scalegate::scaling
