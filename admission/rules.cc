#include "admission/rules.h"

#include "policy/policy_rules.h"
#include "validation/rule_table.h"

namespace scalegate::admission {

std::vector<RuleGroup> AllRuleGroups() {
  std::vector<RuleGroup> groups;
  for (const std::span<const validation::RuleSet* const> table :
       {validation::RuleTable(), policy::PolicyRuleSets()}) {
    for (const validation::RuleSet* set : table) groups.push_back({set->title, set->rules});
  }
  groups.push_back({"Limits and validations of a policy", policy::LimitRules()});
  return groups;
}

std::vector<const Rule*> AllRules() {
  std::vector<const Rule*> rules;
  for (const RuleGroup& group : AllRuleGroups())
    rules.insert(rules.end(), group.rules.begin(), group.rules.end());
  return rules;
}

const Rule* FindRule(std::string_view id) {
  for (const Rule* rule : AllRules()) {
    if (rule->id == id) return rule;
  }
  return nullptr;
}

}  // namespace scalegate::admission
