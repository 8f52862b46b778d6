#include "resources/finding.h"

namespace scalegate {

std::string_view Name(Severity severity) {
  constexpr std::string_view kNames[] = {"audit", "warn", "deny"};
  return kNames[static_cast<size_t>(severity)];
}

Edit Edit::Set(FieldPath field, Value value) { return {Action::kSet, std::move(field), std::move(value)}; }

Edit Edit::Rename(FieldPath field, std::string key) {
  FieldPath to = field;
  to.steps.back() = std::move(key);
  return {Action::kRename, std::move(field), {}, std::move(to)};
}

Edit Edit::Move(FieldPath field, FieldPath to) {
  return {Action::kMove, std::move(field), {}, std::move(to)};
}

Edit Edit::Remove(FieldPath field) { return {Action::kRemove, std::move(field)}; }

Finding& Finding::RestsOn(Value value) {
  values.push_back(std::move(value));
  return *this;
}

Finding& Report::Add(const Rule& rule, const Field& field, std::string message, std::string fix) {
  return Add(rule, field.path(), std::move(message), std::move(fix));
}

Finding& Report::Add(const Rule& rule, FieldPath field, std::string message, std::string fix) {
  Finding& finding = ++counts_[&rule] > kMaxFindingsPerRule ? discarded_.emplace() : findings_.emplace_back();
  return finding = {&rule, rule.severity, std::move(field), std::move(message), std::move(fix)};
}

}  // namespace scalegate
