#include <gtest/gtest.h>

#include "tests/validation/triggers/judge.h"
#include "validation/triggers/catalog/scaler_spec.h"

namespace scalegate::triggers {
namespace {

#define KAFKA "type: kafka, metadata: {bootstrapServers: 'k.n:9092', consumerGroup: g"
#define PROMETHEUS "type: prometheus, metadata: {serverAddress: 'http://p.n', query: up"
#define REFERENCE "authenticationRef: {name: orders}"

struct Case {
  std::string_view triggers;
  std::string_view brief;
  std::string_view says{};
  std::string_view authentication{};  // The spec of a TriggerAuthentication.
  std::string_view modifiers{};
  std::string_view kind = "ScaledObject";
};

void Expect(std::initializer_list<Case> cases) {
  for (const Case& c : cases) {
    SCOPED_TRACE(c.triggers);
    Value spec = Parsed("triggers: [" + std::string(c.triggers) + "]");
    if (!c.modifiers.empty()) spec.Set("advanced", Object{{"scalingModifiers", Parsed(c.modifiers)}});
    std::vector<Value> objects;
    if (!c.authentication.empty())
      objects.push_back(KedaObject("TriggerAuthentication", Parsed(c.authentication)));
    objects.push_back(KedaObject(c.kind, spec));
    const AdmissionResult outcome = Judge(objects);
    EXPECT_EQ(outcome.Brief(), c.brief) << outcome.Text();
    EXPECT_NE(outcome.Text().find(c.says), std::string::npos) << outcome.Text();
  }
}

TEST(TriggerRules, FieldsBesideMetadata) {
  Expect({
      {"{" KAFKA "}}", ""},
      {"", "deny no-triggers "},
      {"{metadata: {}}", "deny unknown-scaler [0].type", "has no type"},
      {"{type: Kafka}", "deny unknown-scaler [0].type", R"(did you mean "kafka"?)"},
      {"{type: sqs}", "deny unknown-scaler [0].type", R"(did you mean "aws-sqs-queue"?)"},
      {"{type: carrier-pigeon}", "warn unknown-scaler [0].type", "--catalog"},
      {"{name: a, " KAFKA "}}, {name: a, " KAFKA "}}", "deny trigger-name-repeated [1].name"},
      {"{name: '', " KAFKA "}}, {name: '', " KAFKA "}}", ""},
      {"{useCachedMetrics: true, " KAFKA "}}", ""},
      {"{type: cpu, metricType: Utilization, useCachedMetrics: true, metadata: {value: '70'}}",
       "deny trigger-cached-metrics [0].useCachedMetrics"},
      {"{metricType: averagevalue, " KAFKA "}}", "deny trigger-metric-type [0].metricType",
       R"(did you mean "AverageValue"?)"},
      {"{type: pulsar, metricType: Utilization, metadata: {adminURL: 'http://u.n', topic: t, subscription: "
       "s}}",
       "warn trigger-metric-type [0].metricType"},
      {.triggers = "{metricType: Value, " KAFKA "}}",
       .brief = "deny trigger-metric-type [0].metricType",
       .kind = "ScaledJob"},
  });
}

TEST(TriggerRules, LeaveWrongTypesToTheSchema) {
  Expect({
      {"7, [], {type: 7}, {type: kafka, metadata: text}", ""},
      {"{type: cpu, metricType: 7, metadata: {value: 70}}", ""},
      {"{" KAFKA ", lagThreshold: 0, sasl: [], tls: null}, authenticationRef: text}", ""},
      {"{" KAFKA ", sasl: plaintext}, authenticationRef: {name: [a]}}", ""},
  });
}

TEST(TriggerRules, ReportEachFaultOnceInPlainWords) {
  Expect({
      {"{" KAFKA ", sasl: scram-sha-512}}", "deny trigger-value [0].metadata.sasl",
       R"("scram-sha-512" is not a value KEDA knows; did you mean "scram_sha512"?)"},
      {"{" KAFKA ", sasl: scram_sha512}}", "deny trigger-credential-missing [0].authenticationRef",
       R"(with sasl "scram_sha512", the kafka scaler needs username and password; refer to a TriggerAuthentication)"},
      {"{" KAFKA ", lagThreshold: '0'}}", "deny trigger-value [0].metadata.lagThreshold",
       "use a value that is above 0"},
      {"{" KAFKA ", sasl: 'plaintext,gssapi'}}", "warn trigger-value [0].metadata.sasl"},
      {"{" KAFKA ", topic: t, limitToPartitionsWithLag: 'T', allowIdleConsumers: '1'}}",
       "deny trigger-conflict [0].metadata.allowIdleConsumers"},
      {"{type: kafka, metadata: {lagThreshold: 5x}}",
       "deny trigger-value [0].metadata.lagThreshold; deny trigger-parameter-missing "
       "[0].metadata.bootstrapServers; "
       "deny trigger-parameter-missing [0].metadata.consumerGroup"},
      {"{type: redis, metadata: {listName: l, host: h.n}}",
       "deny trigger-parameter-missing [0].metadata.address", "needs address, or host with port"},
      {"{type: cron, metadata: {timezone: New York, start: 0 8 * * 7, end: 0 9 * * *, desiredReplicas: '1'}}",
       "deny trigger-value [0].metadata.start; deny trigger-value [0].metadata.timezone",
       R"(did you mean "America/New_York"?)"},
      {"{type: rabbitmq, metadata: {host: 'amqp://mq.n?channel_max=65536', queueName: q}}",
       "deny trigger-value [0].metadata.host"},
      {"{type: rabbitmq, metadata: {host: 'amqp://mq.n?channel_max=65535&heartbeat=-1', queueName: q}}", ""},
  });
}

TEST(TriggerRules, TargetsMustBePositiveWhereSomethingDividesByThem) {
  Expect({
      {"{" PROMETHEUS ", threshold: '-1'}}", "deny trigger-target [0].metadata.threshold", "HPA"},
      {"{" PROMETHEUS ", threshold: '0.0004'}}", "deny trigger-target [0].metadata.threshold",
       "rounded to 0"},
      {"{" PROMETHEUS ", threshold: '0.001'}}", ""},
      {"{type: memory, metricType: AverageValue, metadata: {value: 0Mi}}",
       "deny trigger-target [0].metadata.value"},
      {"{type: redis-streams, metadata: {address: 'a.n:1', stream: s, pendingEntriesCount: '0'}}", ""},
      {"{type: redis-streams, metadata: {address: 'a.n:1', stream: s, consumerGroup: g, pendingEntriesCount: "
       "'0'}}",
       "deny trigger-target [0].metadata.pendingEntriesCount"},
      {.triggers = "{name: a, " PROMETHEUS ", threshold: '0'}}",
       .brief = "",
       .modifiers = "{formula: a, target: '1'}"},
      {.triggers = "{" PROMETHEUS ", threshold: '0'}}",
       .brief = "deny trigger-target [0].metadata.threshold",
       .says = "never start a job",
       .kind = "ScaledJob"},
      {.triggers = "{" PROMETHEUS ", threshold: '0'}}, {" KAFKA "}}",
       .brief = "warn trigger-target [0].metadata.threshold",
       .kind = "ScaledJob"},
  });
}

TEST(TriggerRules, IgnoredKeysSayWhatWasMeant) {
  Expect({
      {"{" KAFKA ", lagthreshold: '5'}}", "warn trigger-key-ignored [0].metadata.lagthreshold",
       R"(did you mean "lagThreshold"?)"},
      {"{" KAFKA ", queueLength: '5'}}", "warn trigger-key-ignored [0].metadata.queueLength",
       R"(another scaler's key; did you mean "lagThreshold"?)"},
      {"{" KAFKA ", authMode: basic}}", "warn trigger-key-ignored [0].metadata.authMode",
       R"(did you mean "sasl"?)"},
      {"{" KAFKA ", pollingInterval: '5'}}", "warn trigger-key-ignored [0].metadata.pollingInterval",
       "spec.pollingInterval"},
      {"{" KAFKA ", password: p}}", "warn trigger-key-ignored [0].metadata.password",
       "from a TriggerAuthentication"},
      {"{" KAFKA ", tlsFromEnv: T}}", "warn trigger-key-ignored [0].metadata.tlsFromEnv",
       "from the environment"},
      {"{" KAFKA ", metricName: m}}", ""},
      {"{" KAFKA ", lagThreshold: '5', lagTreshold: '6'}}",
       "warn trigger-key-ignored [0].metadata.lagTreshold", "remove it"},
      {"{type: kafka, metadata: {brokers: 'k.n:1', consumerGroup: g}}",
       "deny trigger-parameter-missing [0].metadata.bootstrapServers; warn trigger-key-ignored "
       "[0].metadata.brokers",
       R"(did you mean "bootstrapServers"?)"},
      {"{" KAFKA ", unknown: ' '}}", ""},
      {"{type: external, metadata: {scalerAddress: a.n, anything: b, metricType: c}}", ""},
  });
}

TEST(TriggerRules, WhatASecretMaySupplyIsNeverDenied) {
  constexpr std::string_view kUserAndPassword =
      "secretTargetRef: [{parameter: username}, {parameter: password}]";
  Expect({
      {"{" KAFKA ", sasl: plaintext}, " REFERENCE "}",
       "warn authentication-not-found [0].authenticationRef.name"},
      {"{" KAFKA ", sasl: plaintext}, authenticationRef: {name: ''}}",
       "deny trigger-credential-missing [0].authenticationRef"},
      {"{" KAFKA "}, authenticationRef: {name: a, kind: Secret}}",
       "deny authentication-kind [0].authenticationRef.kind"},
      {"{" KAFKA ", sasl: plaintext}, " REFERENCE "}", "", "", kUserAndPassword},
      {"{" KAFKA "}, authenticationRef: {name: orders, kind: ClusterTriggerAuthentication}}",
       "warn authentication-not-found [0].authenticationRef.kind", R"(set kind to "TriggerAuthentication")",
       "{}"},
      {"{" KAFKA ", sasl: plaintext}, " REFERENCE "}", "warn authentication-mismatch [0].authenticationRef",
       R"(has "saslUsername"; did you mean "username"?)", "secretTargetRef: [{parameter: saslUsername}]"},
      {"{" KAFKA ", sasl: plaintext}, " REFERENCE "}", "", "", "filePath: credentials.json"},
      {"{" KAFKA "}, " REFERENCE "}", "warn credential-unused [0].metadata.sasl", "", kUserAndPassword},
      // The TriggerAuthentication comes first for this port, so it may mask a bad one.
      {"{type: mssql, metadata: {host: h.n, port: x, query: q, targetValue: '1'}, " REFERENCE "}", "", "",
       "secretTargetRef: [{parameter: port}]"},
      {"{type: mssql, metadata: {host: h.n, port: x, query: q, targetValue: '1'}, " REFERENCE "}",
       "warn authentication-mismatch [0].metadata.port", "", "{}"},
      {"{type: azure-queue, metadata: {queueName: q}, " REFERENCE "}",
       "warn authentication-mismatch [0].authenticationRef", R"(use "azure-workload")",
       "podIdentity: {provider: gcp}"},
  });
}

TEST(TriggerRules, LiteralPasswordsWarn) {
  Expect({
      {"{type: redis, metadata: {address: 'a.n:1', listName: l, password: p}}",
       "warn literal-password [0].metadata.password"},
      {"{type: redis, metadata: {address: 'a.n:1', listName: l, passwordFromEnv: P}}", ""},
      {"{type: rabbitmq, metadata: {host: 'amqp://u:p@mq.n/', queueName: q}}",
       "warn literal-password [0].metadata.host"},
      {"{type: rabbitmq, metadata: {host: 'amqp://u@mq.n:5672/a@b', queueName: q}}", ""},
      {"{type: azure-queue, metadata: {queueName: q, connection: 'AccountName=a;AccountKey=a2V5'}}",
       "warn literal-password [0].metadata.connection"},
  });
}

TEST(TriggerRules, LiteralPasswordsWarnOutsideParametersToo) {
  Expect({
      {"{type: rabbitmq, metadata: {hostFromEnv: 'amqp://u:p@mq.n/', queueName: q}}",
       "warn literal-password [0].metadata.hostFromEnv", "that variable's name"},
      {"{type: azure-queue, metadata: {queueName: q, connectionFromEnv: 'AccountName=a;AccountKey=a2V5'}}",
       "warn literal-password [0].metadata.connectionFromEnv"},
      {"{type: external, metadata: {scalerAddress: a.n, broker: 'amqp://u:p@mq', filter: 'password=1'}}",
       "warn literal-password [0].metadata.broker"},
  });
}

TEST(TriggerRules, NoMessageRepeatsWhatMayBeACredential) {
  for (const std::string value :
       {"u:hunter2@mq x", "hunter2@mq", "mq/rest?token=hunter2", "Server=mq;Password=hunter2"}) {
    const Object metadata = {{"host", value}, {"queueDepth", value}, {"operation", value}};
    const Array triggers = {Object{{"type", "ibmmq"}, {"metadata", metadata}}};
    const std::string text = Judge({KedaObject("ScaledObject", Object{{"triggers", triggers}})}).Text();
    EXPECT_NE(text.find("the value is not a whole number"), std::string::npos) << text;
    EXPECT_EQ(text.find("hunter2"), std::string::npos) << text;
  }
}

#define SQS "type: aws-sqs-queue, metadata: {queueURL: q, awsRegion: r"
#define RABBITMQ "type: rabbitmq, metadata: {host: 'http://mq.n', queueName: q"
#define CRON "type: cron, metadata: {timezone: UTC, start: 0 8 * * *, end: 0 9 * * *"

TEST(TriggerRules, IrregularScalers) {
  Expect({
      {"{" SQS ", awsAccessKeyId: a, awsSecretAccessKeyFromEnv: S}}",
       "deny trigger-credential-missing [0].authenticationRef; warn trigger-key-ignored "
       "[0].metadata.awsAccessKeyId",
       R"(did you mean "awsAccessKeyID"?)"},
      {"{" SQS "}, " REFERENCE "}", "", "",
       "secretTargetRef: [{parameter: awsAccessKeyId}, {parameter: awsSecretAccessKey}]"},
      {"{" CRON ", desiredReplicas: '0'}}", "deny trigger-value [0].metadata.desiredReplicas"},
      {"{" CRON ", desiredReplicas: '-1'}}", "warn trigger-value [0].metadata.desiredReplicas"},
      {"{" RABBITMQ ", mode: QueueLength}}", "deny trigger-parameter-missing [0].metadata.value",
       "with a mode, the rabbitmq scaler needs a non-zero value"},
      {"{" RABBITMQ ", value: '5'}}", "deny trigger-parameter-missing [0].metadata.mode",
       "with a value, the rabbitmq scaler needs mode"},
      {"{" RABBITMQ ", mode: Unknown, value: '5'}}", "deny trigger-value [0].metadata.mode"},
      {"{" RABBITMQ ", mode: queueLength}}", "deny trigger-value [0].metadata.mode",
       R"(did you mean "QueueLength"?)"},
      {"{" RABBITMQ ", mode: QueueLength, queueLength: '5'}}",
       "deny trigger-conflict [0].metadata.queueLength", "move its number to value"},
      {"{type: temporal, metadata: {endpoint: e.n, taskQueue: q, workerDeploymentNameFromEnv: N, "
       "workerDeploymentBuildId: b, buildId: c}}",
       "deny trigger-conflict [0].metadata.buildId"},
      {"{type: elasticsearch, metadata: {index: i, query: q, valueLocation: v, targetValue: '1', addresses: "
       "'http://a.n', apiKey: k}, " REFERENCE "}",
       "deny trigger-conflict [0].metadata.addresses; warn literal-password [0].metadata.apiKey", "",
       "secretTargetRef: [{parameter: cloudID}]"},
      {"{type: azure-pipelines, metadata: {organizationURL: 'https://u.n/o', personalAccessTokenFromEnv: T, "
       "poolID: '1', "
       "jobsToFetch: '5', parent: ' '}}",
       "deny trigger-conflict [0].metadata.parent"},
      {"{type: azure-servicebus, metadata: {queueName: q}, " REFERENCE "}",
       "warn authentication-mismatch [0].metadata.namespace", "", "podIdentity: {provider: azure-workload}"},
  });
}

TEST(TriggerRules, AFloodOfWarningsHidesNoDenial) {
  Value ignored = Parsed("{" KAFKA ", colour: red}}");
  Array triggers(10'000, ignored);
  triggers.push_back(Parsed("{type: kafkaa}"));
  const AdmissionResult outcome = Judge({KedaObject("ScaledObject", Object{{"triggers", triggers}})});
  EXPECT_EQ(outcome.findings.size(), 101);
  EXPECT_TRUE(outcome.Denies());
}

TEST(ModifierRules, TargetsAndTriggers) {
  const auto with = [](std::string_view modifiers, std::string_view brief) {
    return Case{.triggers = "{name: lag, " KAFKA "}}", .brief = brief, .modifiers = modifiers};
  };
  Expect({
      with("{}", ""),
      with("{formula: lag, target: '+.5', activationTarget: '-1e3', metricType: Value}", ""),
      with("{target: '1'}", "warn modifier-formula spec.advanced.scalingModifiers.formula"),
      with("{formula: lag}", "deny modifier-target spec.advanced.scalingModifiers.target"),
      with("{formula: lag, target: ' 1'}", "deny modifier-target spec.advanced.scalingModifiers.target"),
      with("{formula: lag, target: '0.0009'}", "deny modifier-target spec.advanced.scalingModifiers.target"),
      with("{formula: lag, target: NaN}", "deny modifier-target spec.advanced.scalingModifiers.target"),
      with("{formula: lag, target: '1', activationTarget: 5k}",
           "deny modifier-target spec.advanced.scalingModifiers.activationTarget"),
      with("{formula: lag, target: '1', metricType: Utilization}",
           "deny modifier-target spec.advanced.scalingModifiers.metricType"),
      {.triggers =
           "{" KAFKA "}}, {type: cpu, metricType: Utilization, metadata: {value: '70', containerName: app}}",
       .brief =
           "warn modifier-drops-trigger [0].name; warn modifier-drops-trigger [1].metadata.containerName",
       .modifiers = "{formula: '1', target: '1'}"},
  });
}

TEST(TriggerRules, Addresses) {
  Expect({
      {"{type: kafka, metadata: {bootstrapServers: k.n, consumerGroup: g}}",
       "deny trigger-address [0].metadata.bootstrapServers", "has no port"},
      {"{type: kafka, metadata: {bootstrapServers: 'a.n:1,b.n', consumerGroup: g}}",
       "warn trigger-address [0].metadata.bootstrapServers"},
      {"{type: kafka, metadata: {bootstrapServers: BROKER_LIST, consumerGroup: g}}",
       "deny trigger-address [0].metadata.bootstrapServers", "bootstrapServersFromEnv"},
      {"{type: apache-kafka, metadata: {bootstrapServers: k.n, consumerGroup: g}}", ""},
      {"{type: kafka, metadata: {bootstrapServers: 'a.n:1, b:1', consumerGroup: g}}",
       "warn bare-service-name [0].metadata.bootstrapServers", R"("b.shop.svc")"},
      {"{type: prometheus, metadata: {serverAddress: 'p.n:9090', query: up, threshold: '1'}}",
       "deny trigger-address [0].metadata.serverAddress", "has no scheme"},
      {"{type: metrics-api, metadata: {url: 'http://s.n/q?a=1,2', valueLocation: v, targetValue: '1'}}", ""},
      {"{type: redis, metadata: {address: 'redis://r.n:6379', listName: l}}",
       "deny trigger-address [0].metadata.address"},
      {"{type: external, metadata: {scalerAddress: 'keda-kaito-scaler:9090'}}", ""},
      {"{type: mysql, metadata: {host: 'mysql://db.n', query: q, queryValue: '1'}}",
       "deny trigger-address [0].metadata.host"},
      // The connection string would take the host's place.
      {"{type: mysql, metadata: {host: 'mysql://db.n', connectionStringFromEnv: C, query: q, queryValue: "
       "'1'}}",
       ""},
      // A warning of the name hides no denial.
      {"{type: rabbitmq, metadata: {host: 'amqp://mq', queueName: q, useRegex: 'true'}}",
       "deny trigger-conflict [0].metadata.useRegex; warn bare-service-name [0].metadata.host"},
  });
}

TEST(TriggerRules, ValuesThatWorkButNotAsMeant) {
  Expect({
      {"{type: memory, metricType: AverageValue, metadata: {value: 512m}}",
       "warn resource-target-unit [0].metadata.value", R"("512Mi")"},
      {"{type: cpu, metricType: AverageValue, metadata: {value: 500M}}",
       "warn resource-target-unit [0].metadata.value", R"("500m")"},
      {"{type: cpu, metricType: AverageValue, metadata: {value: 500m}}", ""},
      {"{type: memory, metricType: Utilization, metadata: {value: '70'}}", ""},
      {"{" KAFKA ", topic: 'orders-<no value>'}}", "warn unrendered-value [0].metadata.topic"},
      {"{" KAFKA ", lagThreshold: <no value>}}", "deny trigger-value [0].metadata.lagThreshold"},
      {"{" CRON ", desiredReplicas: '101'}}", "warn cron-window [0].metadata.desiredReplicas",
       "maximum of 100"},
      {"{" CRON ", desiredReplicas: '100'}}", ""},
      {.triggers = "{name: c, " CRON ", desiredReplicas: '101'}}",
       .brief = "",
       .modifiers = "{formula: c, target: '5'}"},
  });
}

TEST(TriggerRules, ACronAtTheMinimumOnlyMattersAboveAnIdleCount) {
  Value spec = Parsed("{minReplicaCount: 2, triggers: [{" CRON ", desiredReplicas: '2'}}]}");
  EXPECT_EQ(Judge({KedaObject("ScaledObject", spec)}).Brief(),
            "warn cron-window [0].metadata.desiredReplicas");
  spec.Set("idleReplicaCount", 0);
  EXPECT_EQ(Judge({KedaObject("ScaledObject", spec)}).Brief(), "");
}

}  // namespace
}  // namespace scalegate::triggers
