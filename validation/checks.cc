#include "validation/checks.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"

namespace scalegate::validation {

bool CheckRange(const Rule& rule, const Field& field, int64_t min, int64_t max, Report& report) {
  const int64_t number = field.integer().value_or(min);
  if (number < min) {
    report.Add(rule, field, fmt::format("{} is too low", number), fmt::format("use {} or more", min));
  } else if (number > max) {
    report.Add(rule, field, fmt::format("{} is too high", number), fmt::format("use {} or less", max));
  }
  return number >= min && number <= max;
}

bool CheckChoice(const Rule& rule, const Field& field, std::string_view what,
                 std::initializer_list<std::string_view> choices, Report& report) {
  const std::string_view word = field.string();
  if (word.empty() || std::ranges::find(choices, word) != choices.end()) return true;
  report.Add(rule, field, fmt::format("{} is not {}", Quote(word), what), SuggestChoice(word, choices));
  return false;
}

}  // namespace scalegate::validation
