#include "validation/schema/rules.h"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include "admission/messages.h"
#include "base/names.h"
#include "policy/rule_table.h"
#include "tests/support/files.h"
#include "tests/support/scenario.h"
#include "tools/rule_manual.h"
#include "validation/apply_rules.h"
#include "validation/keda/secret_keys.h"
#include "validation/keda/status_rules.h"
#include "validation/upgrade_changes.h"
#include "validation/workload/deletion.h"

namespace scalegate::admission {
namespace {

AdmissionResult AdmitFor(const Rule& rule, std::string_view example) {
  return AdmitExample(
      example, {.offline = std::ranges::count(validation::kSchemaRules.rules, &rule) > 0,
                .keda = {&rule == &validation::kBreaksOnUpgrade ? KedaRelease::k2_19 : kDefaultRelease}});
}

TEST(Rules, HaveUniqueIdsAndAPage) {
  std::set<std::string_view> ids;
  for (const Rule* rule : policy::AllRules()) {
    EXPECT_TRUE(IsDnsLabel(rule->id)) << rule->id;
    EXPECT_TRUE(ids.insert(rule->id).second) << rule->id;
    EXPECT_TRUE(rule->what.ends_with('.') && rule->why.ends_with('.')) << rule->id;
    EXPECT_EQ(policy::FindRule(rule->id), rule);
  }
}

TEST(Rules, ReportTheirBadExampleWithAFix) {
  for (const Rule* rule : policy::AllRules()) {
    // See audit_test.cc and tests/audit for these.
    if (std::ranges::count(validation::kStatusRules.rules, rule) > 0 ||
        std::ranges::count(validation::kUpgradeRules.rules, rule) > 0)
      continue;
    if (rule == &validation::kDeletesAdoptedHpa) continue;                          // See impact_test.cc.
    if (std::ranges::count(validation::kSecretKeyRules.rules, rule) > 0) continue;  // See repository_test.cc.
    const AdmissionResult outcome = AdmitFor(*rule, rule->bad);
    const auto finding = std::ranges::find(outcome.verdict.findings, rule, &Finding::rule);
    if (finding == outcome.verdict.findings.end()) {
      ADD_FAILURE() << rule->id << " missed its bad example:\n" << outcome.Text();
      continue;
    }
    EXPECT_LE(finding->severity, rule->severity) << rule->id;
    EXPECT_FALSE(finding->field.steps.empty() || finding->message.empty() ||
                 (finding->fix.empty() && rule->id != "validation-failed"))  // Its author words it.
        << outcome.Text();
  }
}

TEST(Rules, FindNothingInTheirGoodExample) {
  for (const Rule* rule : policy::AllRules()) EXPECT_EQ(AdmitFor(*rule, rule->good).Text(), "") << rule->id;
}

TEST(Rules, ManualIsCurrent) {
  EXPECT_TRUE(ReadWholeFile("docs/rules.md") == RuleManual()) << "docs/rules.md is stale: run ./dev generate";
}

}  // namespace
}  // namespace scalegate::admission
