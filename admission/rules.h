#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "validation/rule_set.h"

// Every rule that a verdict can name: the built-in table, then those of policies.
namespace scalegate::admission {

struct RuleGroup {
  std::string_view title;
  std::span<const Rule* const> rules;
};

std::vector<RuleGroup> AllRuleGroups();
std::vector<const Rule*> AllRules();
const Rule* FindRule(std::string_view id);

}  // namespace scalegate::admission
