#pragma once

#include <span>

#include "validation/rule_set.h"

namespace scalegate::validation {

// Every rule set, in the order in which findings are reported.
std::span<const RuleSet* const> RuleTable();

std::span<const Rule* const> AllRules();
// Null for an unknown id.
const Rule* FindRule(std::string_view id);

}  // namespace scalegate::validation
