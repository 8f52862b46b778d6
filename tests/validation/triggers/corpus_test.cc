// triggers.jsonl holds model-written triggers. `keda` is what the metadata parser of KEDA 2.20.2 made of
// each, given the row's `auth`, `env` and `podIdentity`. `expect` is the verdict at admission: `either` where
// it rests on values that admission cannot see, or on a target that KEDA takes and the HPA may not.

#include <fstream>
#include <map>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "document/json/json.h"
#include "tests/validation/triggers/judge.h"
#include "validation/triggers/catalog/scaler_spec.h"

namespace scalegate::triggers {
namespace {

const std::vector<Value>& Rows() {
  static const std::vector<Value> rows = [] {
    std::vector<Value> all;
    std::ifstream file("tests/validation/triggers/triggers.jsonl");
    for (std::string line; std::getline(file, line);) all.push_back(*ParseJson(line));
    return all;
  }();
  return rows;
}

bool HasAuthentication(const Value& row) { return !row["auth"].is_null() || !row["podIdentity"].is_null(); }

Value ScaledObjectOf(const Value& row) {
  Value trigger = Object{{"type", row["type"]},
                         {"name", "only"},
                         {"metricType", row["metricType"]},
                         {"metadata", row["metadata"]}};
  if (HasAuthentication(row)) trigger.Set("authenticationRef", Object{{"name", "orders"}});
  Value spec = Object{{"triggers", Array{trigger}}};
  if (row["asMetricSource"].boolean() == true)
    spec.Set("advanced", Parsed("scalingModifiers: {formula: only, target: '1'}"));
  return KedaObject("ScaledObject", spec);
}

Value AuthenticationOf(const Value& row) {
  Array references;
  for (const Member& parameter : row["auth"].members())
    references.push_back(Object{{"parameter", parameter.key}});
  return KedaObject(
      "TriggerAuthentication",
      Object{{"secretTargetRef", references}, {"podIdentity", Object{{"provider", row["podIdentity"]}}}});
}

std::string Label(const Value& row) {
  return std::string(row["id"].string()) + " (" + std::string(row["change"].string()) + ")";
}

TEST(TriggerCorpus, DeniesEveryBrokenTriggerAndNoWorkingOne) {
  std::map<std::string_view, int> counts;
  for (const Value& row : Rows()) {
    const std::string_view expect = row["expect"].string();
    ++counts[expect];
    if (expect == "either") continue;
    const Judgement judgement = Judge({ScaledObjectOf(row)});
    EXPECT_EQ(judgement.Denies(), expect == "deny") << Label(row) << ": " << judgement.Text();
  }
  EXPECT_GT(counts["allow"], 1000);
  EXPECT_GT(counts["deny"], 1000);
}

TEST(TriggerCorpus, DeniesWhatKedaAcceptsOnlyForItsTargetOrZone) {
  for (const Value& row : Rows()) {
    if (row["keda"].string() != "accepts" || row["type"].string() == "cron") continue;
    for (const Finding& finding : Judge({ScaledObjectOf(row)}).findings) {
      if (finding.severity == Severity::kDeny) {
        EXPECT_EQ(finding.rule->id, "trigger-target") << Label(row);
      }
    }
  }
}

TEST(TriggerCorpus, TheTriggerAuthenticationOnlyAddsWarningsAndOnlyToBrokenTriggers) {
  int unseen = 0;
  int warned = 0;
  for (const Value& row : Rows()) {
    if (!HasAuthentication(row)) continue;
    const Judgement informed = Judge({AuthenticationOf(row), ScaledObjectOf(row)});
    ASSERT_EQ(informed.Denies(), Judge({ScaledObjectOf(row)}).Denies()) << Label(row);
    if (row["keda"].string() == "accepts") {
      EXPECT_FALSE(informed.Has("authentication-mismatch")) << Label(row) << ": " << informed.Text();
    } else if (!informed.Denies()) {
      ++unseen;
      warned += informed.Has("authentication-mismatch") ? 1 : 0;
    }
  }
  // The rest turn on the values in a Secret.
  EXPECT_GE(warned, unseen * 0.8) << warned << " of " << unseen;
}

TEST(TriggerCorpus, HasPassingAndFailingRowsForEachScaler) {
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const Value& row : Rows()) seen.insert({row["type"].string(), row["expect"].string()});
  for (const std::string_view type : ScalerCatalog::BuiltIn().types()) {
    if (type == "external-mock") continue;  // It takes anything.
    EXPECT_TRUE(seen.contains({type, "allow"})) << type;
    EXPECT_TRUE(seen.contains({type, "deny"})) << type;
  }
}

TEST(TriggerCorpus, ValidBasesUseNoIgnoredKey) {
  for (const Value& row : Rows()) {
    if (!row["change"].string().starts_with("valid base")) continue;
    EXPECT_FALSE(Judge({ScaledObjectOf(row)}).Has("trigger-key-ignored")) << Label(row);
  }
}

// Rows with a few keys of their scaler set to odd values, against the TriggerAuthentication of another row.
TEST(TriggerCorpus, ScrambledRowsGetCompleteFindingsThatShowNoCredential) {
  const std::vector<Value> values = {"",    " ",      "0",       "-1",     "true",
                                     "a,b", "enable", "Private", "%",      "\n",
                                     7,     Value(),  Array{},   "s3cr3t", "amqp://user:s3cr3t@ host"};
  std::mt19937 random(1);
  const auto pick = [&](const auto& items) -> decltype(auto) { return items[random() % items.size()]; };
  for (int round = 0; round < 3000; ++round) {
    Value row = pick(Rows());
    const ScalerSpec* spec = ScalerCatalog::BuiltIn().Find(row["type"].string());
    if (spec == nullptr) continue;
    for (int change = 0; change < 3; ++change) {
      const Parameter& parameter = pick(spec->parameters);
      const Value& value = pick(values);
      if (value.string() != "s3cr3t" || parameter.secret || parameter.sensitive)
        row.FindMutable("metadata")->Set(parameter.name(), value);
    }
    for (const Finding& finding : Judge({AuthenticationOf(pick(Rows())), ScaledObjectOf(row)}).findings) {
      const std::string text = finding.message + "; " + finding.fix;
      ASSERT_FALSE(finding.message.empty() || finding.fix.empty()) << ToJson(row);
      ASSERT_EQ(text.find("s3cr3t"), std::string::npos) << text;
      ASSERT_EQ(text.find('\n'), std::string::npos) << text;
      ASSERT_LE(finding.severity, finding.rule->severity) << text;
    }
  }
}

}  // namespace
}  // namespace scalegate::triggers
