#pragma once

#include <span>

#include "validation/rule_set.h"

namespace scalegate::validation {

// Every built-in rule set, in the order in which findings are reported.
std::span<const RuleSet* const> RuleTable();

// Applies the sets for the subject's kind.
void ApplyRules(const RuleInput& input, Report& report);

}  // namespace scalegate::validation
