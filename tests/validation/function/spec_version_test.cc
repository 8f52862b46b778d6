// Advice on a func.yaml's layout: following it must not lose a setting to the func that wrote the file.

#include <algorithm>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "policy/policy_set.h"
#include "tests/support/scenario.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::validation {
namespace {

AdmissionResult CheckFuncYaml(std::string_view version, std::string_view settings) {
  const Value sent = MergePatch(OverBase("{kind: Function, spec: {invoke: null}}").at(0),
                                Yaml(fmt::format("spec: {{specVersion: {}, {}}}", version, settings)));
  const inventory::Inventory inventory;
  inventory::ClusterView view(inventory, inventory::ClusterView::Coverage::kManifests);
  const policy::PolicySet policies;
  const admission::Settings all = {triggers::ScalerCatalog::BuiltIn(), policies, {}};
  const auto request = [](const Value& object) {
    return admission::Request{
        .kind = Kind::kFunction, .ns = "shop", .object = object, .offline = true, .func_yaml = true};
  };
  AdmissionResult outcome = {admission::Mutate(request(sent), all, view).object.value_or(sent), {}};
  outcome.verdict = admission::Validate(request(outcome.stored), all, view);
  return outcome;
}

// One of a setting's places, and the specVersions 0.N at which func reads it there.
struct Place {
  std::string_view name;
  std::string_view yaml;
  int first;
  int last;
};

TEST(SpecVersion, OnlyThePlaceThatFuncReadsIsSilentAndAdviceLeadsThere) {
  const std::vector<std::vector<Place>> settings = {
      {{"options.scale", "options: {scale: {max: 3}}", 0, 33},
       {"deploy.options.scale", "deploy: {options: {scale: {max: 3}}}", 34, 37},
       {"scale", "scale: {max: 3}", 38, 99}},
      {{"git", "git: {revision: a}", 0, 33},
       {"build.git", "build: {git: {revision: a}}", 34, 36},
       {"build.source", "build: {source: {revision: a}}", 37, 99}},
      {{"envs", "envs: [{name: A, value: b}]", 0, 33},
       {"run.envs", "run: {envs: [{name: A, value: b}]}", 34, 99}},
      {{"invocation.format", "invocation: {format: cloudevent}", 0, 34},
       {"invoke", "invoke: cloudevent", 35, 99}},
  };
  for (int version = 25; version <= 39; ++version) {
    for (const std::vector<Place>& places : settings) {
      const Place& read = *std::ranges::find_if(
          places, [&](const Place& each) { return each.first <= version && version <= each.last; });
      for (const Place& place : places) {
        const AdmissionResult outcome = CheckFuncYaml(fmt::format("0.{}.0", version), place.yaml);
        SCOPED_TRACE(fmt::format("0.{} {}\n{}", version, place.yaml, outcome.Text()));
        ASSERT_EQ(outcome.verdict.findings.size(), &place == &read ? 0U : 1U);
        if (&place == &read) continue;
        const Finding& finding = outcome.verdict.findings.front();
        EXPECT_TRUE(finding.fix == fmt::format("move it to {}", read.name) ||
                    finding.message.ends_with(fmt::format("reads {}", read.name)));
        if (finding.edit) {
          EXPECT_EQ(finding.edit->to.ToString(), fmt::format("spec.{}", read.name));
        }
      }
    }
  }
}

TEST(SpecVersion, AMoveThatNeedsAConversionSaysSoAndHasNoEdit) {
  const AdmissionResult outcome =
      CheckFuncYaml("0.38.0", "deployer: knative, deploy: {options: {scale: {target: 5}}}");
  ASSERT_EQ(outcome.verdict.findings.size(), 1U);
  EXPECT_EQ(outcome.verdict.findings[0].fix,
            "move it to scale, with metric, target and utilization under kpa");
  EXPECT_FALSE(outcome.verdict.findings[0].edit);
}

TEST(SpecVersion, OtherRulesNameThePlaceThatFuncReads) {
  const std::string text = CheckFuncYaml("0.36.0", "deploy: {options: {scale: {min: 5, max: 3}}}").Text();
  EXPECT_NE(text.find("set deploy.options.scale.max to 5"), std::string::npos) << text;
}

TEST(SpecVersion, TheMisspeltClaimIsRightBeforeItsCorrection) {
  constexpr std::string_view kVolume = "run: {volumes: [{path: /a, presistentVolumeClaim: {claimName: a}}]}";
  EXPECT_EQ(CheckFuncYaml("0.35.0", kVolume).Text(), "");
  EXPECT_EQ(CheckFuncYaml("0.36.0", kVolume).Decision(), "warn");
}

TEST(SpecVersion, WithoutOneEitherLayoutIsRead) {
  EXPECT_EQ(CheckFuncYaml("null", "envs: [{name: A, value: b}], scale: {max: 3}").Text(), "");
}

}  // namespace
}  // namespace scalegate::validation
