#include "validation/schema/rules.h"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include "admission/messages.h"
#include "base/names.h"
#include "document/json/json.h"
#include "tests/support/case_files.h"
#include "tests/support/scenario.h"
#include "tools/rule_manual.h"
#include "validation/rule_table.h"

namespace scalegate::admission {
namespace {

Outcome AdmitFor(const Rule& rule, std::string_view example) {
  return AdmitExample(example, {.offline = std::ranges::count(validation::kSchemaRules.rules, &rule) > 0});
}

TEST(Rules, HaveUniqueIdsAndAPage) {
  std::set<std::string_view> ids;
  for (const Rule* rule : validation::AllRules()) {
    EXPECT_TRUE(IsDnsLabel(rule->id)) << rule->id;
    EXPECT_TRUE(ids.insert(rule->id).second) << rule->id;
    EXPECT_TRUE(rule->what.ends_with('.') && rule->why.ends_with('.')) << rule->id;
    EXPECT_EQ(validation::FindRule(rule->id), rule);
  }
}

TEST(Rules, ReportTheirBadExampleWithAFix) {
  for (const Rule* rule : validation::AllRules()) {
    const Outcome outcome = AdmitFor(*rule, rule->bad);
    const auto finding = std::ranges::find(outcome.verdict.findings, rule, &Finding::rule);
    if (finding == outcome.verdict.findings.end()) {
      ADD_FAILURE() << rule->id << " missed its bad example:\n" << outcome.Text();
      continue;
    }
    EXPECT_LE(finding->severity, rule->severity) << rule->id;
    EXPECT_FALSE(finding->field.steps.empty() || finding->message.empty() || finding->fix.empty())
        << outcome.Text();
  }
}

TEST(Rules, FindNothingInTheirGoodExample) {
  for (const Rule* rule : validation::AllRules())
    EXPECT_EQ(AdmitFor(*rule, rule->good).Text(), "") << rule->id;
}

TEST(Rules, ManualIsCurrent) {
  EXPECT_TRUE(ReadWholeFile("docs/rules.md") == RuleManual()) << "docs/rules.md is stale: run ./dev generate";
}

Outcome Replay(const CaseFile& file) {
  std::vector<Value> objects;
  for (const Value& document : std::span(file.documents).first(file.documents.size() - 1)) {
    objects.push_back(document);
    const ObjectKey key = KeyOf(document);
    if (file.Header("state") == "admitted" && FindJudgedKind(key.group, key.kind))
      objects.back() = Admit(objects).stored;
  }
  Value object = file.documents.back();
  if (file.Header("operation") == "PATCH") {
    object = MergePatch(
        *std::ranges::find(objects, KeyOf(object), [](const Value& each) { return KeyOf(each); }), object);
  }
  objects.push_back(object);
  return Admit(objects, {.dry_run = file.Header("dry-run") == "true"});
}

// A stored object may have members that the case does not mention.
bool Matches(const Value& stored, const Value& expected) {
  if (expected.is_array()) return std::ranges::equal(stored.items(), expected.items(), Matches);
  if (!expected.is_object()) return stored == expected;
  return std::ranges::all_of(expected.members(),
                             [&](const Member& member) { return Matches(stored[member.key], member.value); });
}

TEST(Cases, GetTheirVerdictsAndDefaults) {
  const std::vector<CaseFile> files = ReadCaseFiles();
  ASSERT_GT(files.size(), 100U);
  for (const CaseFile& file : files) {
    const Outcome outcome = Replay(file);
    const std::string text = outcome.Text();
    SCOPED_TRACE(file.path + "\n" + text);
    EXPECT_EQ(outcome.Decision(), file.Header("expect"));
    EXPECT_NE(text.find(file.Header("field")), std::string::npos);
    EXPECT_NE(text.find(file.Header("says")), std::string::npos);
    if (const std::string secret = file.Header("never-says"); !secret.empty()) {
      EXPECT_EQ(text.find(secret), std::string::npos);
    }
    const Value defaults = *ParseJson(file.Header("defaults").empty() ? "{}" : file.Header("defaults"));
    for (const Member& expected : defaults.members()) {
      EXPECT_TRUE(Matches(ValueAt(outcome.stored, expected.key), expected.value))
          << expected.key << " in " << ToJson(outcome.stored);
    }
  }
}

}  // namespace
}  // namespace scalegate::admission
