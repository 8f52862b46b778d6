#include "validation/checks.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"

namespace scalegate::validation {

bool CheckRange(const Rule& rule, const Field& field, int64_t min, int64_t max, Report& report) {
  const int64_t number = field.integer().value_or(min);
  if (number >= min && number <= max) return true;
  const bool is_low = number < min;
  Finding& finding =
      report.Add(rule, field, fmt::format("{} is too {}", number, is_low ? "low" : "high"),
                 is_low ? fmt::format("use {} or more", min) : fmt::format("use {} or less", max));
  finding.secrecy = Secrecy::kPublic;
  return false;
}

bool CheckChoice(const Rule& rule, const Field& field, std::string_view what,
                 std::initializer_list<std::string_view> choices, Report& report) {
  const std::string_view word = field.string();
  if (word.empty() || std::ranges::find(choices, word) != choices.end()) return true;
  Finding& finding =
      ReportValue(rule, field, fmt::format("is not {}", what), SuggestChoice(word, choices), report);
  if (const auto meant = SoleNearMiss(word, choices)) finding.edit = Edit::Set(finding.field, *meant);
  return false;
}

Finding& ReportValue(const Rule& rule, const Field& field, std::string_view fault, std::string fix,
                     Report& report) {
  Finding& finding =
      report.Add(rule, field, fmt::format("{} {}", Quote(field.string()), fault), std::move(fix));
  finding.secrecy = Secrecy::kPublic;
  return finding;
}

}  // namespace scalegate::validation
