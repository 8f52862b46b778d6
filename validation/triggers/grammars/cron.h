#pragma once

#include <bitset>
#include <optional>
#include <string_view>

#include "validation/triggers/grammars/grammar.h"

namespace scalegate::triggers {

// When an expression fires. Each set is indexed by the field's own numbers.
struct CronSchedule {
  using Set = std::bitset<64>;

  std::string_view zone{};  // Of a `TZ=` prefix.
  Set minutes{};
  Set hours{};
  Set days{};
  Set months{};
  Set weekdays{};
  bool needs_both_days = false;  // Otherwise either the day of the month or the weekday is enough.
};

// Nothing for an expression that DiagnoseCron refuses.
std::optional<CronSchedule> ParseCron(std::string_view text);

// Nothing if the cron scaler's parser takes the expression: five fields, after an optional `TZ=zone`.
std::optional<Flaw> DiagnoseCron(std::string_view text);

// Nothing for a name that Go's time.LoadLocation finds.
std::optional<Flaw> DiagnoseTimeZone(std::string_view name);

}  // namespace scalegate::triggers
