// triggers.jsonl holds model-written triggers, labelled by running each KEDA release's own metadata parser
// with the row's `auth`, `env` and `podIdentity`. `verdicts` has a letter for each release from 2.14 on: `a`
// if the parser takes the trigger, `d` if it refuses it whatever a Secret or variable holds, and `-` if the
// verdict rests on what admission cannot see, or on a target or address that the parser takes and that fails
// later. `refusedWithItsAuth` marks a row of that last kind which 2.20 refused.
// Some labels are model-labelled from KEDA's source and pull requests: predictkube-20, whose header a Secret
// can supply; postgresql-36, which parses and cannot connect; and for 2.21 the azure-cosmosdb rows,
// temporal's removed keys, and metrics-api's custom and oauth modes.

#include <fstream>
#include <iostream>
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

char Verdict(const Value& row, KedaRelease release) {
  return row["verdicts"].string().at(static_cast<size_t>(release) - static_cast<size_t>(kOldestRelease));
}

// Each row's outcome on the release, with or without its TriggerAuthentication in the cluster.
const std::vector<AdmissionResult>& Outcomes(KedaRelease release, bool with_authentication = false) {
  static std::map<std::pair<KedaRelease, bool>, std::vector<AdmissionResult>> all;
  std::vector<AdmissionResult>& outcomes = all[{release, with_authentication}];
  for (size_t index = outcomes.size(); index < Rows().size(); ++index) {
    const Value& row = Rows()[index];
    if (!with_authentication) {
      outcomes.push_back(Judge({ScaledObjectOf(row)}, {release}));
    } else {
      outcomes.push_back(HasAuthentication(row)
                             ? Judge({AuthenticationOf(row), ScaledObjectOf(row)}, {release})
                             : Outcomes(release)[index]);
    }
  }
  return outcomes;
}

class TriggerCorpusOn : public testing::TestWithParam<KedaRelease> {};

INSTANTIATE_TEST_SUITE_P(Keda, TriggerCorpusOn, testing::ValuesIn(KnownReleases()),
                         [](const auto& test) { return std::to_string(static_cast<int>(test.param)); });

TEST_P(TriggerCorpusOn, DeniesEveryBrokenTriggerAndNoWorkingOne) {
  std::map<char, int> counts;
  for (size_t index = 0; index < Rows().size(); ++index) {
    const char verdict = Verdict(Rows()[index], GetParam());
    ++counts[verdict];
    if (verdict == '-') continue;
    const AdmissionResult& outcome = Outcomes(GetParam())[index];
    EXPECT_EQ(outcome.Denies(), verdict == 'd') << Label(Rows()[index]) << ": " << outcome.Text();
  }
  std::cout << "KEDA " << Name(GetParam()) << ": " << counts['a'] << " working, " << counts['d']
            << " broken\n";
  EXPECT_GT(counts['a'], 900);
  EXPECT_GT(counts['d'], 1000);
}

TEST_P(TriggerCorpusOn, TheTriggerAuthenticationOnlyAddsWarningsAndOnlyToBrokenTriggers) {
  for (size_t index = 0; index < Rows().size(); ++index) {
    const Value& row = Rows()[index];
    const AdmissionResult& informed = Outcomes(GetParam(), /*with_authentication=*/true)[index];
    ASSERT_EQ(informed.Denies(), Outcomes(GetParam())[index].Denies()) << Label(row);
    if (Verdict(row, GetParam()) == 'a') {
      EXPECT_FALSE(informed.Has("authentication-mismatch")) << Label(row) << ": " << informed.Text();
    }
  }
}

// The pipeline does not rerun the rules for a release that they call alike.
TEST_P(TriggerCorpusOn, ReleasesThatAreCalledAlikeHaveTheSameFindings) {
  for (const bool with_authentication : {false, true}) {
    for (size_t index = 0; index < Rows().size(); ++index) {
      const AdmissionResult& outcome = Outcomes(GetParam(), with_authentication)[index];
      ASSERT_TRUE(outcome.alike.Contains(GetParam()));
      const std::string brief = outcome.Brief();
      for (KedaRelease other = outcome.alike.since; other <= outcome.alike.until; other = Next(other)) {
        EXPECT_EQ(Outcomes(other, with_authentication)[index].Brief(), brief)
            << Label(Rows()[index]) << " on " << Name(other);
      }
    }
  }
}

TEST(TriggerCorpus, TheTriggerAuthenticationShowsMostFaultsThatRestOnIt) {
  int unseen = 0;
  int warned = 0;
  for (size_t index = 0; index < Rows().size(); ++index) {
    const AdmissionResult& informed = Outcomes(kDefaultRelease, /*with_authentication=*/true)[index];
    if (!HasAuthentication(Rows()[index]) || Rows()[index]["refusedWithItsAuth"].is_null() ||
        informed.Denies())
      continue;
    ++unseen;
    warned += informed.Has("authentication-mismatch") ? 1 : 0;
  }
  // The rest turn on the values in a Secret.
  EXPECT_GT(warned, unseen * 0.8) << warned << " of " << unseen;
}

TEST(TriggerCorpus, HasPassingAndFailingRowsForEachScaler) {
  std::set<std::pair<std::string_view, char>> seen;
  for (const Value& row : Rows()) {
    if (const ScalerSpec* spec = ScalerCatalog::BuiltIn().Find(row["type"].string()))
      seen.insert({spec->type, Verdict(row, spec->releases.until)});
  }
  for (const std::string_view type : ScalerCatalog::BuiltIn().types()) {
    if (type == "external-mock") continue;  // It takes anything.
    EXPECT_TRUE(seen.contains({type, 'a'})) << type;
    EXPECT_TRUE(seen.contains({type, 'd'})) << type;
  }
}

TEST(TriggerCorpus, ValidBasesUseNoIgnoredKey) {
  for (const Value& row : Rows()) {
    if (!row["change"].string().starts_with("valid base") || Verdict(row, kDefaultRelease) != 'a') continue;
    EXPECT_FALSE(Judge({ScaledObjectOf(row)}).Has("trigger-key-ignored")) << Label(row);
  }
}

// Rows with a few keys of their scaler set to odd values, against the TriggerAuthentication of another row.
TEST(TriggerCorpus, ScrambledRowsGetCompleteFindingsThatShowNoCredential) {
  const std::vector<Value> values = {"",    " ",      "0",       "-1",     "true",
                                     "a,b", "enable", "Private", "%",      "\n",
                                     7,     Value(),  Array{},   "s3cr3t", "amqp://user:s3cr3t@ host"};
  const std::vector<KedaRelease> releases = KnownReleases();
  std::mt19937 random(1);
  const auto pick = [&](const auto& items) -> decltype(auto) { return items[random() % items.size()]; };
  for (int round = 0; round < 3000; ++round) {
    Value row = pick(Rows());
    const KedaRelease release = pick(releases);
    const ScalerSpec* spec = ScalerCatalog::BuiltIn().Find(row["type"].string(), release);
    if (spec == nullptr) continue;
    for (int change = 0; change < 3; ++change) {
      const Parameter& parameter = pick(spec->parameters);
      const Value& value = pick(values);
      if (value.string() != "s3cr3t" || parameter.secret || parameter.sensitive)
        row.FindMutable("metadata")->Set(parameter.name(), value);
    }
    const std::vector<Value> objects = {AuthenticationOf(pick(Rows())), ScaledObjectOf(row)};
    const AdmissionResult outcome = Judge(objects, {release});
    for (const KedaRelease other : {outcome.alike.since, outcome.alike.until})
      EXPECT_EQ(Judge(objects, {other}).Brief(), outcome.Brief())
          << Name(release) << ", " << Name(other) << ToJson(row);
    for (const Finding& finding : outcome.findings) {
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
