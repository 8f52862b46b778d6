#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include "policy/rules.h"
#include "tests/support/scenario.h"
#include "validation/workload/rules.h"

namespace scalegate {

// `<severity> <rule> <field>` of the findings of policies and capacity, joined by "; ".
inline std::string PolicyFindings(const AdmissionResult& outcome) {
  const auto is_ours = [](const Finding& finding) {
    const std::array sets = {&validation::kCapacityRules, &policy::kDefinitionRules};
    return !finding.policy.empty() || std::ranges::any_of(sets, [&](const validation::RuleSet* set) {
      return std::ranges::count(set->rules, finding.rule) > 0;
    });
  };
  std::string text;
  const std::vector<std::string> brief = outcome.Brief();
  for (size_t index = 0; index < brief.size(); ++index) {
    if (is_ours(outcome.verdict.findings[index])) text += (text.empty() ? "" : "; ") + brief[index];
  }
  return text;
}

inline std::string Policy(std::string_view spec, std::string_view name = "p") {
  return "{kind: ScalingPolicy, metadata: {name: " + std::string(name) + "}, spec: {" + std::string(spec) +
         "}}\n---\n";
}

// One document over base.yaml's object of that kind.
inline std::string Document(std::string_view kind, std::string_view spec = "",
                            std::string_view metadata = "") {
  return "{kind: " + std::string(kind) + ", metadata: {" + std::string(metadata) + "}, spec: {" +
         std::string(spec) + "}}\n---\n";
}

inline std::string Scaled(std::string_view spec = "", std::string_view metadata = "") {
  return Document("ScaledObject", spec, metadata);
}

struct PolicyCase {
  std::string documents;
  std::string_view findings;
  std::string_view says{};
};

inline void ExpectCases(std::initializer_list<PolicyCase> cases, ScenarioOptions options = {}) {
  for (const PolicyCase& each : cases) {
    const AdmissionResult outcome = AdmitExample(each.documents, options);
    EXPECT_EQ(PolicyFindings(outcome), each.findings) << each.documents << outcome.Text();
    EXPECT_NE(outcome.Text().find(each.says), std::string::npos) << each.documents << outcome.Text();
  }
}

}  // namespace scalegate
