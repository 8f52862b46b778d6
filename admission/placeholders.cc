#include "admission/placeholders.h"

#include <re2/re2.h>

namespace scalegate::admission {

bool HasPlaceholder(std::string_view text) {
  if (text.find('$') == std::string_view::npos && text.find('<') == std::string_view::npos) return false;
  // A bare name must be in capitals: $Default is a consumer group, and $gt a MongoDB operator.
  static const auto* const pattern =
      new RE2(R"(\$\{[^}]+\}|\$\([\w.]+\)|\$[A-Z_][A-Z0-9_]+\b|<[A-Za-z][\w .-]*>)");
  // What a Go template writes for a missing value, and the name of a group in a regular expression.
  static const auto* const lookalike = new RE2(R"(<no value>|<nil>|\(\?P?<\w+>)");
  std::string rest(text);
  RE2::GlobalReplace(&rest, *lookalike, " ");
  return RE2::PartialMatch(rest, *pattern);
}

bool FillDefaults(std::string& text) {
  static const auto* const pattern = new RE2(R"(\$\{\w+:?[=-]([^{}]*)\})");
  return RE2::GlobalReplace(&text, *pattern, R"(\1)") > 0;
}

void AdviseOnPlaceholders(std::vector<Finding>& findings, const Value& object) {
  for (Finding& finding : findings) {
    // A password may hold any characters, and a policy words its own advice.
    if (finding.part == Part::kKey || finding.secrecy == Secrecy::kSecret || !finding.policy.empty())
      continue;
    if (!HasPlaceholder(finding.field.Resolve(object).string())) continue;
    finding.fix = "a placeholder was left unfilled, so fill it in before applying";
    finding.edit.reset();
  }
}

}  // namespace scalegate::admission
