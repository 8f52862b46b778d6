#include "policy/typed_fields.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"
#include "policy/rules.h"

namespace scalegate::policy {
namespace {

void ReportType(const Field& field, Value::Type wanted, Report& report) {
  report
      .Add(kPolicyValue, field, fmt::format("this field cannot be {}", Describe(field.value().type())),
           fmt::format("write {}", Describe(wanted)))
      .RestsOn(Describe(field.value().type()));
}

}  // namespace

bool HasType(const Field& field, Value::Type type, Report& report) {
  if (field.value().type() == type) return true;
  if (field.present()) ReportType(field, type, report);
  return false;
}

std::optional<int64_t> ReadCount(const Field& field, int64_t lowest, Report& report) {
  const std::optional<int64_t> count = field.integer();
  if (!count) {
    if (field.present()) ReportType(field, Value::Type::kInteger, report);
  } else if (*count < lowest) {
    report.Add(kPolicyValue, field, fmt::format("{} is too low for any scaler", *count),
               fmt::format("use {} or more, or remove the field", lowest));
  } else if (*count > INT32_MAX) {
    report.Add(kPolicyValue, field, fmt::format("{} does not fit in 32 bits", *count),
               fmt::format("use at most {}", INT32_MAX));
  } else {
    return count;
  }
  return std::nullopt;
}

std::optional<size_t> ReadChoice(const Field& field, std::span<const std::string_view> choices,
                                 Report& report) {
  if (!HasType(field, Value::Type::kString, report)) return std::nullopt;
  const auto choice = std::ranges::find(choices, field.string());
  if (choice != choices.end()) return choice - choices.begin();
  Finding& finding =
      report.Add(kPolicyValue, field, fmt::format("{} is not a supported value", Quote(field.string())),
                 SuggestChoice(field.string(), choices));
  if (const auto meant = SoleNearMiss(field.string(), choices))
    finding.edit = Edit::Set(field.path(), *meant);
  return std::nullopt;
}

std::vector<Field> ReadItems(const Field& list, Value::Type type, Report& report) {
  std::vector<Field> items;
  if (!HasType(list, Value::Type::kArray, report)) return items;
  for (const Field& item : list.items()) {
    if (item.value().type() == type) {
      items.push_back(item);
    } else {
      ReportType(item, type, report);
    }
  }
  return items;
}

}  // namespace scalegate::policy
