#include "tools/rule_manual.h"

#include <fmt/core.h>

#include "base/text.h"
#include "policy/rule_table.h"

namespace scalegate {
namespace {

constexpr std::string_view kPreface = R"(<!-- Generated from the rule table by ./dev generate. -->

# Rules

Every finding ends in the id of its rule, and `scalegate explain ID` prints that rule's entry. The verdict given is the
strictest that the rule reports; a [ScalingPolicy](policy.md) can change it.

An example shows only what matters to the rule. The rest of each object is as in
[base.yaml](../tests/cases/base.yaml), and the Deployment `orders` is always there. The last document is the one that is
applied. Those before it are in the cluster already, so one of the same kind and name makes it an update.

| Rule | Verdict | Reports |
|---|---|---|
)";

std::string Entry(const Rule& rule) {
  return fmt::format(
      "\n### {}\n\n**{}.** {} {}\n\nReported:\n\n```yaml\n{}\n```\n\nFine:\n\n```yaml\n{}\n```\n", rule.id,
      rule.severity == Severity::kDeny ? "Denies" : "Warns", rule.what, rule.why, Trim(rule.bad),
      Trim(rule.good));
}

}  // namespace

std::string RuleManual() {
  std::string manual(kPreface);
  for (const Rule* rule : policy::AllRules()) {
    manual += fmt::format("| [{0}](#{0}) | {1} | {2} |\n", rule->id, Name(rule->severity), rule->what);
  }
  for (const validation::RuleSet* set : policy::RuleTable()) {
    manual += fmt::format("\n## {}\n", set->title);
    for (const Rule* rule : set->rules) manual += Entry(*rule);
  }
  return manual;
}

}  // namespace scalegate
