#include "validation/redundant_findings.h"

#include <algorithm>
#include <set>

#include "validation/schema/rules.h"
#include "validation/workload/rules.h"

namespace scalegate::validation {
namespace {

using Steps = std::vector<FieldPath::Step>;

bool IsFromSchema(const Finding& finding) {
  return std::ranges::find(kSchemaRules.rules, finding.rule) != kSchemaRules.rules.end();
}

bool IsAtOrBelow(const std::set<Steps>& fields, Steps steps) {
  for (; !steps.empty(); steps.pop_back()) {
    if (fields.contains(steps)) return true;
  }
  return false;
}

}  // namespace

void DropRedundantFindings(std::vector<Finding>& findings) {
  if (std::ranges::none_of(findings, IsFromSchema)) return;
  std::set<Steps> mistyped;
  for (const Finding& finding : findings) {
    if (finding.rule == &kWrongType) mistyped.insert(finding.field.steps);
  }
  std::erase_if(findings, [&](const Finding& finding) {
    return !IsFromSchema(finding) && IsAtOrBelow(mistyped, finding.field.steps);
  });

  std::set<Steps> denied;
  std::set<Steps> old_target_keys;  // Old releases of the HTTP add-on have them, as their finding says.
  for (const Finding& finding : findings) {
    if (finding.rule == &kTargetUnnamed) old_target_keys.insert(finding.field.steps);
    if (IsFromSchema(finding) || finding.severity != Severity::kDeny) continue;
    // Its parents too: the schema reports the highest field that is missing.
    for (Steps steps = finding.field.steps; !steps.empty(); steps.pop_back()) denied.insert(steps);
  }
  std::erase_if(findings, [&](const Finding& finding) {
    return (IsFromSchema(finding) && denied.contains(finding.field.steps)) ||
           (finding.rule == &kUnknownField && old_target_keys.contains(finding.field.steps));
  });
}

}  // namespace scalegate::validation
