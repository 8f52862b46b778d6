#include "resources/finding.h"

namespace scalegate {

std::string_view Name(Severity severity) {
  constexpr std::string_view kNames[] = {"audit", "warn", "deny"};
  return kNames[static_cast<size_t>(severity)];
}

Finding& Report::Add(const Rule& rule, const Field& field, std::string message, std::string fix) {
  return Add(rule, field.path(), std::move(message), std::move(fix));
}

Finding& Report::Add(const Rule& rule, FieldPath field, std::string message, std::string fix) {
  findings_.push_back({&rule, rule.severity, std::move(field), std::move(message), std::move(fix)});
  return findings_.back();
}

}  // namespace scalegate
