// How the trigger rules follow KEDA's releases, and the edits that they offer. The corpus has the verdicts.

#include <gtest/gtest.h>

#include "document/json/json.h"
#include "tests/validation/triggers/judge.h"

namespace scalegate::triggers {
namespace {

using enum KedaRelease;

#define KAFKA "type: kafka, metadata: {bootstrapServers: 'k.n:9092', consumerGroup: g"
#define SQS "type: aws-sqs-queue, metadata: {queueURL: q, awsRegion: r, identityOwner: operator"
#define IBMMQ \
  "type: ibmmq, metadata: {host: 'https://q.n', queueName: q, usernameFromEnv: U, passwordFromEnv: P"
#define PULSAR "type: pulsar, metadata: {adminURL: 'http://p.n', topic: t, subscription: s"

AdmissionResult JudgeTrigger(std::string_view trigger, KedaVersion keda) {
  return Judge({KedaObject("ScaledObject", Object{{"triggers", Array{Parsed(trigger)}}})}, keda);
}

TEST(TriggerReleases, FindingsNameTheRelease) {
  const struct {
    KedaRelease release;
    std::string_view trigger;
    std::string_view brief;
    std::string_view says{};
  } cases[] = {
      {k2_17, "{type: cpu, metadata: {type: Utilization, value: '70'}}", ""},
      {k2_18, "{type: cpu, metadata: {type: Utilization, value: '70'}}",
       "deny trigger-key-removed [0].metadata.type", "KEDA 2.18 removed type"},
      {k2_16, "{type: nsq}", "deny unknown-scaler [0].type", "no nsq scaler before 2.17"},
      {k2_19, "{type: stan}", "deny unknown-scaler [0].type", "KEDA 2.19 removed"},
      {k2_17, "{" KAFKA ", ensureEvenDistributionOfPartitions: junk}}",
       "warn trigger-key-ignored [0].metadata.ensureEvenDistributionOfPartitions", "before KEDA 2.18"},
      {k2_16, "{type: external, metadata: {scalerAddress: s.n, enableTLS: 'true'}}",
       "warn trigger-key-ignored [0].metadata.enableTLS", "before KEDA 2.17"},
      {k2_15, "{" PULSAR ", msgBacklog: '5'}}", "warn trigger-key-ignored [0].metadata.msgBacklog",
       "from KEDA 2.16 on"},
      {k2_16, "{" SQS ", queueLength: '2.5'}}", "warn trigger-value [0].metadata.queueLength",
       "uses its default"},
      {k2_19, "{" KAFKA "}, authenticationRef: {name: a, kind: Secret}}",
       "warn authentication-kind [0].authenticationRef.kind"},
      {k2_15, "{" IBMMQ ", queueManager: m}}", ""},
      {k2_20, "{" IBMMQ ", queueManager: m}}", ""},
  };
  for (const auto& c : cases) {
    const AdmissionResult outcome = JudgeTrigger(c.trigger, {c.release});
    EXPECT_EQ(outcome.Brief(), c.brief) << c.trigger;
    EXPECT_NE(outcome.Text().find(c.says), std::string::npos) << outcome.Text();
  }
}

TEST(TriggerReleases, AnUnknownTypeIsDeniedOnlyAsASlip) {
  for (const std::string type : {"promethues", "sqs", "rabbit", "http", "Kafka"})
    EXPECT_EQ(JudgeTrigger("{type: " + type + "}", {}).Brief(), "deny unknown-scaler [0].type") << type;
  for (const std::string type : {"acme-http", "acme-kafka", "kedify-otel"})
    EXPECT_EQ(JudgeTrigger("{type: " + type + "}", {}).Brief(), "warn unknown-scaler [0].type") << type;
}

TEST(TriggerReleases, ANewerReleaseMayKnowMoreTypesAndChoices) {
  const KedaVersion newer = {kNewestRelease, KedaVersion::Match::kNewer};
  EXPECT_EQ(JudgeTrigger("{type: kafka2}", newer).Brief(), "warn unknown-scaler [0].type");
  EXPECT_EQ(JudgeTrigger("{" KAFKA ", sasl: scram_sha3}}", newer).Brief(),
            "warn trigger-value [0].metadata.sasl");
  EXPECT_TRUE(JudgeTrigger("{" KAFKA ", lagThreshold: many}}", newer).Denies());
}

TEST(TriggerReleases, OnlyWhatATriggerUsesSetsReleasesApart) {
  EXPECT_EQ(JudgeTrigger("{" KAFKA ", lagThreshold: '5'}}", {k2_20}).alike, (ReleaseRange{.since = k2_20}));
  EXPECT_EQ(JudgeTrigger("{" KAFKA ", lagThreshold: '5'}}", {k2_16}).alike, (ReleaseRange{.until = k2_19}));
  EXPECT_EQ(JudgeTrigger("{" KAFKA ", fullMetadata: 'true'}}", {k2_20}).alike, (ReleaseRange{k2_20, k2_20}));
  EXPECT_EQ(JudgeTrigger("{type: cpu, metricType: Utilization, metadata: {value: '70'}}", {k2_16}).alike,
            (ReleaseRange{.since = k2_16}));
}

Value& At(Value& root, std::span<const FieldPath::Step> steps) {
  Value* value = &root;
  for (const FieldPath::Step& step : steps) {
    const auto* key = std::get_if<std::string>(&step);
    value = key != nullptr ? value->FindMutable(*key) : &value->mutable_items()[std::get<size_t>(step)];
  }
  return *value;
}

void Apply(const Edit& edit, Value& object) {
  const auto parent = [&](const FieldPath& path) -> Value& {
    return At(object, std::span(path.steps).first(path.steps.size() - 1));
  };
  const auto key = [](const FieldPath& path) { return std::get<std::string>(path.steps.back()); };
  const Value old = edit.field.Resolve(object);
  parent(edit.field).Erase(key(edit.field));
  if (edit.action == Edit::Action::kSet) parent(edit.field).Set(key(edit.field), edit.value);
  if (!edit.to.steps.empty()) parent(edit.to).Set(key(edit.to), old);
}

TEST(TriggerReleases, EditsGiveATriggerWithoutFindings) {
  const struct {
    KedaRelease release;
    std::string_view before;
    std::string_view after;
  } cases[] = {
      {k2_20, "{type: cpu, metadata: {type: Utilization, value: '70'}}",
       "{type: cpu, metricType: Utilization, metadata: {value: '70'}}"},
      {k2_20, "{type: cpu, metricType: Utilization, metadata: {type: Utilization, value: '70'}}",
       "{type: cpu, metricType: Utilization, metadata: {value: '70'}}"},
      {k2_20,
       "{type: gcp-pubsub, metadata: {subscriptionName: s, credentialsFromEnv: C, subscriptionSize: '5'}}",
       "{type: gcp-pubsub, metadata: {subscriptionName: s, credentialsFromEnv: C, value: '5'}}"},
      {k2_18, "{" IBMMQ ", tls: 'true'}}", "{" IBMMQ ", unsafeSsl: 'true'}}"},
      {k2_20, "{" PULSAR ", msgBacklog: '5'}}", "{" PULSAR ", msgBacklogThreshold: '5'}}"},
      {k2_16,
       "{type: azure-queue, metadata: {queueName: q, connectionFromEnv: C, queueLengthStrategy: "
       "visibleOnly}}",
       "{type: azure-queue, metadata: {queueName: q, connectionFromEnv: C, queueLengthStrategy: "
       "visibleonly}}"},
      {k2_15, "{type: redis-cluster, metadata: {address: 'r.n:1', listName: l}}",
       "{type: redis-cluster, metadata: {addresses: 'r.n:1', listName: l}}"},
      {k2_20,
       "{type: cron, metadata: {timezone: Europe/Pariss, start: 0 8 * * *, end: 0 9 * * *, desiredReplicas: "
       "'2'}}",
       "{type: cron, metadata: {timezone: Europe/Paris, start: 0 8 * * *, end: 0 9 * * *, desiredReplicas: "
       "'2'}}"},
      {k2_20, "{" KAFKA ", lagThreshold: '05'}}", "{" KAFKA ", lagThreshold: '5'}}"},
      {k2_19, "{" KAFKA ", lagThreshold: ' 5'}}", "{" KAFKA ", lagThreshold: '5'}}"},
      {k2_19, "{" KAFKA ", lagThreshold: ''}}", "{" KAFKA "}}"},
      {k2_20, "{" KAFKA ", lagTreshold: '5'}}", "{" KAFKA ", lagThreshold: '5'}}"},
      {k2_20, "{" KAFKA ", metricType: Value}}", "{metricType: Value, " KAFKA "}}"},
      {k2_20, "{metricType: value, " KAFKA "}}", "{metricType: Value, " KAFKA "}}"},
      {k2_20, "{type: Kafka, metadata: {bootstrapServers: 'k.n:9092', consumerGroup: g}}", "{" KAFKA "}}"},
  };
  for (const auto& c : cases) {
    Value object = KedaObject("ScaledObject", Object{{"triggers", Array{Parsed(c.before)}}});
    for (const Finding& finding : Judge({object}, {c.release}).findings) {
      if (finding.edit) Apply(*finding.edit, object);
    }
    EXPECT_TRUE(object["spec"]["triggers"].At(0) == Parsed(c.after))
        << c.before << " became " << ToJson(object);
    EXPECT_EQ(Judge({object}, {c.release}).Brief(), "") << c.before;
  }
}

TEST(TriggerReleases, NoEditChoosesBetweenTwoValues) {
  for (const std::string_view trigger :
       {"{type: cpu, metricType: AverageValue, metadata: {type: Utilization, value: '70'}}",
        "{type: gcp-pubsub, metadata: {subscriptionName: s, credentialsFromEnv: C, subscriptionSize: '5', "
        "value: '6'}}",
        "{type: gcp-pubsub, metadata: {topicName: t, credentialsFromEnv: C, subscriptionSize: '5', mode: m}}",
        "{" KAFKA ", lagThreshold: '5', lagTreshold: '6'}}", "{" KAFKA ", lagThreshold: '2.5'}}"}) {
    const AdmissionResult outcome = JudgeTrigger(trigger, {});
    ASSERT_EQ(outcome.findings.size(), 1) << outcome.Text();
    EXPECT_FALSE(outcome.findings.front().edit) << trigger;
  }
}

}  // namespace
}  // namespace scalegate::triggers
