// `scalegate schema`, read by Python's jsonschema.
#include <gtest/gtest.h>

#include "base/text.h"
#include "tests/cli/run.h"
#include "tests/support/scenario.h"

namespace scalegate::cli {
namespace {

// `valid` or the first error, for each document.
std::vector<std::string> Validate(const std::vector<Value>& documents, const std::string& release = "2.20") {
  const e2e::TemporaryFolder folder;
  e2e::WriteText(folder / "schema.json", Cli({"schema", "--keda-version", release}).out);
  std::string lines;
  for (const Value& document : documents) lines += ToJson(document) + '\n';
  // Debian's package installs for the system's interpreter only.
  const std::string out =
      e2e::Must(e2e::Execute({"/usr/bin/python3", "tests/lint/validate.py", folder / "schema.json"}, lines));
  const std::vector<std::string_view> results = Split(Trim(out), '\n');
  return {results.begin(), results.end()};
}

TEST(Schema, AcceptsEveryWorkingTrigger) {
  Value scaler = OverBase("kind: ScaledObject").front();
  Value& triggers = scaler.FindMutable("spec")->Set("triggers", Array());
  const std::string corpus = e2e::ReadText("tests/validation/triggers/triggers.jsonl");
  for (const std::string_view line : Split(Trim(corpus), '\n')) {
    const Value row = *ParseJson(std::string(line));
    // A letter for each release, where `a` says that it works.
    if (row["verdicts"].string().at(static_cast<size_t>(kDefaultRelease) -
                                    static_cast<size_t>(kOldestRelease)) == 'a') {
      Value& trigger = triggers.Append(Object{{"type", row["type"]}, {"metadata", row["metadata"]}});
      if (row["auth"].is_object()) trigger.Set("authenticationRef", Object{{"name", "a"}});
    }
  }
  EXPECT_GT(triggers.items().size(), 800);
  EXPECT_EQ(Validate({scaler}).at(0), "valid");
}

TEST(Schema, AcceptsEachKindAndRefusesPlainMistakes) {
  const std::pair<Value, const char*> kCases[] = {
      {OverBase("kind: ScaledJob").front(), "valid"},
      {OverBase("kind: HTTPScaledObject").front(), "valid"},
      {OverBase("kind: HorizontalPodAutoscaler").front(), "valid"},
      {OverBase("kind: TriggerAuthentication").front(), "valid"},
      {OverBase("kind: ScalingPolicy").front(), "valid"},
      {OverBase("kind: Function").front(), "valid"},
      {OverBase("kind: Deployment").front(), "valid"},
      {Yaml(Sample("billing/func.yaml")), "valid"},
      {Yaml("{name: a, runtime: go, run: {envs: [{name: PORT, value: 8080}]}}"), "valid"},
      {Yaml("{name: a, runtime: go, scale: {max: many}}"), "scale.max: "},
      {OverBase("{kind: ScaledObject, spec: {maxReplicasCount: 2}}").front(), "spec: Additional properties"},
      {OverBase("{kind: ScaledJob, spec: {triggers: [{type: kafka, metadata: {lagThreshold: 5}}]}}").front(),
       "spec.triggers.0.metadata.lagThreshold: "},
      {OverBase(
           "{kind: ScaledObject, spec: {triggers: [{type: kafka, metadata: {offsetResetPolicy: earlist}}]}}")
           .front(),
       "spec.triggers.0.metadata.offsetResetPolicy: "},
  };
  std::vector<Value> documents;
  for (const auto& [document, expected] : kCases) documents.push_back(document);
  const std::vector<std::string> results = Validate(documents);
  for (size_t index = 0; index < documents.size(); ++index)
    EXPECT_HAS(results.at(index), kCases[index].second);
}

TEST(Schema, FollowsTheRelease) {
  const std::vector<Value> job = OverBase("{kind: ScaledJob, spec: {rollout: {strategy: default}}}");
  EXPECT_EQ(Validate(job, "2.16").at(0), "valid");
  EXPECT_HAS(Validate(job, "2.20").at(0), "spec.rollout.strategy: ");
}

TEST(Schema, MarksAMissingKeyUnlessSomethingElseMaySupplyIt) {
  const std::pair<std::string, const char*> kCases[] = {
      {"type: prometheus, metadata: {serverAddress: a, query: up}", "'threshold' is a required property"},
      {"type: kafka, metadata: {bootstrapServers: a}", "spec.triggers.0.metadata: "},
      {"type: kafka, metadata: {bootstrapServers: a, consumerGroupFromEnv: A}", "valid"},
      {"type: aws-sqs-queue, metadata: {queueURL: a}", "'awsRegion' is a required property"},
      {"type: aws-sqs-queue, metadata: {queueURL: a}, authenticationRef: {name: a}", "valid"},
      {"type: dynatrace, metadata: {host: a, threshold: '1'}", "'authenticationRef' is a required property"}};
  std::vector<Value> documents;
  for (const auto& [trigger, expected] : kCases)
    documents.push_back(OverBase("{kind: ScaledObject, spec: {triggers: [{" + trigger + "}]}}").front());
  const std::vector<std::string> results = Validate(documents);
  for (size_t index = 0; index < documents.size(); ++index)
    EXPECT_HAS(results.at(index), kCases[index].second);
}

TEST(Schema, CarriesTheManualsSentences) {
  const Value definitions = (*ParseJson(Cli({"schema"}).out))["definitions"];
  EXPECT_HAS(
      ValueAt(definitions, "ScaledObject.properties.spec.properties.cooldownPeriod.description").string(),
      "300 by default");
  EXPECT_HAS(
      ValueAt(definitions, "ScaledJob.properties.spec.properties.triggers.items.properties.name.description")
          .string(),
      "unique");
  EXPECT_NE(ValueAt(definitions, "funcYaml.properties.scale.properties.max.description").string(), "");
  EXPECT_HAS(ToJson(definitions["trigger"]["allOf"]), "Counts the messages in an SQS queue");
}

}  // namespace
}  // namespace scalegate::cli
