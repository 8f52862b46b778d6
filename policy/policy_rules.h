#pragma once

#include <span>

#include "validation/rule_set.h"

namespace scalegate::policy {

// Rule sets that need no policy but live above the built-in table: those that judge a ScalingPolicy itself,
// and the capacity warnings. The pipeline applies them after the table.
std::span<const validation::RuleSet* const> PolicyRuleSets();

// The rules that PolicySet::Apply reports: limits and validations.
std::span<const Rule* const> LimitRules();

}  // namespace scalegate::policy
