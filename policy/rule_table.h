#pragma once

#include <span>

#include "validation/rule_set.h"

// The table is here because a policy can name any rule, its own included.
namespace scalegate::policy {

// Every rule set, in the order in which findings are reported.
std::span<const validation::RuleSet* const> RuleTable();

std::span<const Rule* const> AllRules();
// Null for an unknown id.
const Rule* FindRule(std::string_view id);

}  // namespace scalegate::policy
