#include "validation/triggers/pitfalls.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/queries/query.h"

namespace scalegate::triggers {

constexpr Rule kMetricNotATotal = {
    .id = "metric-not-a-total",
    .severity = Severity::kWarn,
    .what =
        "A latency, a ratio or a value for one pod is compared as an AverageValue, which is KEDA's default.",
    .why =
        "The HPA divides an AverageValue by the replicas. With a target of 2 s and 10 replicas, it adds one "
        "only "
        "above a latency of 20 s.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: prometheus
      metadata: {serverAddress: "http://prometheus.monitoring.svc:9090", query: max(latency_seconds), threshold: "2"})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - type: prometheus
      metricType: Value
      metadata: {serverAddress: "http://prometheus.monitoring.svc:9090", query: max(latency_seconds), threshold: "2"})",
};

constexpr Rule kUnusableQuery = {
    .id = "unusable-query",
    .severity = Severity::kWarn,
    .what =
        "A query has a dashboard's variable or a misspelt function, or its result is not the one number that "
        "KEDA "
        "reads.",
    .why = "Each poll fails, or gives 0 or the wrong number. It only warns, since servers differ.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: prometheus
      metadata: {serverAddress: "http://prometheus.monitoring.svc:9090", query: sum by (pod) (jobs), threshold: "20"})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - type: prometheus
      metadata: {serverAddress: "http://prometheus.monitoring.svc:9090", query: sum(jobs), threshold: "20"})",
};

constexpr Rule kWindowTooShort = {
    .id = "window-too-short",
    .severity = Severity::kWarn,
    .what = "A trigger looks back less than a minute in a monitoring service that lags more than that.",
    .why = "Most polls find no data point, and fail or give 0.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - {type: gcp-pubsub, metadata: {subscriptionName: orders, credentialsFromEnv: GCP, timeHorizon: 10s}})",
    .good = R"(kind: Deployment
spec: {template: {spec: {containers: [{name: app, env: [{name: GCP, value: "{}"}]}]}}}
---
kind: ScaledObject
spec:
  triggers:
    - {type: gcp-pubsub, metadata: {subscriptionName: orders, credentialsFromEnv: GCP, timeHorizon: 2m}})",
};

constexpr Rule kJobCountedTwice = {
    .id = "job-counted-twice",
    .severity = Severity::kWarn,
    .what =
        "A ScaledJob has the strategy accurate or eager, and a trigger that also counts work in progress.",
    .why =
        "These strategies take the whole metric for waiting work, so each poll adds a Job for each running "
        "one.",
    .bad = R"(kind: ScaledJob
spec:
  scalingStrategy: {strategy: accurate}
  triggers:
    - {type: aws-sqs-queue, metadata: {queueURL: orders, awsRegion: eu-west-1, identityOwner: operator}})",
    .good = R"(kind: ScaledJob
spec:
  scalingStrategy: {strategy: accurate}
  triggers:
    - type: aws-sqs-queue
      metadata: {queueURL: orders, awsRegion: eu-west-1, identityOwner: operator, scaleOnInFlight: "false"})",
};

namespace {

constexpr KedaRelease kFirstWithEager = KedaRelease::k2_15;

// A formula may make a total of any value, and with a maximum of 1 a trigger only switches the workload on.
bool DividesByReplicas(const Trigger& trigger) {
  const TriggerContext& context = trigger.context();
  const std::optional<std::string_view> type = trigger.Text(kMetricType);
  return !context.in_scaled_job && !context.uses_modifiers && (type == "" || type == "AverageValue") &&
         trigger.spec().fixed_metric_type.empty() && context.subject.bounds().value().max > 1;
}

void WarnOfDivision(Trigger& trigger, std::string_view measure) {
  trigger.AddFinding(
      kMetricNotATotal, trigger.FieldOf(kMetricType),
      fmt::format("this trigger measures {}, and as an AverageValue the HPA divides that by the replicas",
                  measure),
      "set it to \"Value\", or measure a total that the replicas share");
}

void CheckQuery(Trigger& trigger, size_t index) {
  const Parameter& parameter = trigger.spec().parameters[index];
  const std::optional<std::string_view> query = trigger.Text(index);
  if (!query || trigger.Holds(parameter.checked) != Truth::kYes) return;
  const std::optional<Target>& target = trigger.context().subject.target();
  QueryReading reading = parameter.language->Read(*query, target ? std::string_view(target->key.name) : "");
  if (!reading.flaw && trigger.Holds(parameter.needs_one_series) == Truth::kYes)
    reading.flaw = std::move(reading.several_series);
  if (reading.flaw) {
    trigger.AddFinding(kUnusableQuery, trigger.FieldOf(index), "the query " + reading.flaw->why,
                       std::move(reading.flaw->fix));
  } else if (reading.measure != Measure::kUnknown && DividesByReplicas(trigger) &&
             trigger.Holds(parameter.needs_total) == Truth::kYes) {
    WarnOfDivision(trigger, Describe(reading.measure));
  }
}

void CheckJobStrategy(Trigger& trigger, const Pitfall& pitfall) {
  const Field strategy = trigger.context().subject.spec()["scalingStrategy"]["strategy"];
  const bool expects_waiting_work =
      strategy.string() == "accurate" ||
      (strategy.string() == "eager" && trigger.context().release.Since(kFirstWithEager));
  const std::vector<Finding>& earlier = trigger.report().findings();
  if (!expects_waiting_work || trigger.Holds(pitfall.guard) != Truth::kYes ||
      std::ranges::count(earlier, &kJobCountedTwice, &Finding::rule) > 0)
    return;
  trigger.AddFinding(
      kJobCountedTwice, strategy,
      fmt::format("the {} scaler also counts {}, so with {} each poll starts more Jobs for those",
                  trigger.spec().type, pitfall.because, Quote(strategy.string())),
      pitfall.fix.empty() ? "use \"default\"" : "use \"default\", or " + pitfall.fix);
}

void CheckPitfall(Trigger& trigger, const Pitfall& pitfall) {
  if (pitfall.kind == Pitfall::Kind::kCountsRunningWork) {
    if (trigger.context().in_scaled_job) CheckJobStrategy(trigger, pitfall);
  } else if (trigger.Holds(pitfall.guard) != Truth::kYes) {
    return;
  } else if (pitfall.kind == Pitfall::Kind::kNotATotal) {
    if (DividesByReplicas(trigger)) WarnOfDivision(trigger, pitfall.because);
  } else {
    const Rule& rule = pitfall.kind == Pitfall::Kind::kShortWindow ? kWindowTooShort : kTriggerKeyRemoved;
    trigger
        .AddFinding(rule, trigger.FieldOf(pitfall.guard.when.front().parameter), pitfall.because, pitfall.fix)
        .severity = Severity::kWarn;
  }
}

}  // namespace

void CheckPitfalls(Trigger& trigger) {
  for (const size_t index : trigger.written()) {
    if (trigger.spec().parameters[index].language != nullptr) CheckQuery(trigger, index);
  }
  for (const Pitfall& pitfall : trigger.spec().pitfalls) CheckPitfall(trigger, pitfall);
}

void CheckIdentityIsUsed(Trigger& trigger) {
  const ScalerSpec& spec = trigger.spec();
  const std::string_view provider = trigger.Text(kPodIdentity).value_or("");
  const inventory::Authentication& authentication = *trigger.authentication();
  if (provider.empty() || !authentication.parameters.empty() || authentication.has_unlisted_parameters ||
      std::ranges::count(spec.pod_identities, provider) > 0 || spec.free_form_prefix == "")
    return;
  // Charts give one authenticationRef to all their triggers, also to those that never log in.
  bool takes_credentials = false;
  for (size_t index = kFirstOwnParameter; index < spec.parameters.size(); ++index) {
    const Parameter& parameter = spec.parameters[index];
    if (!parameter.secret && !parameter.sensitive) continue;
    if (trigger.setting(index).set != Truth::kNo || trigger.setting(index).reported) return;
    takes_credentials |= parameter.secret && parameter.ComesFrom(Source::kAuth);
  }
  if (!takes_credentials) return;
  trigger.AddFinding(
      kCredentialUnused, kPodIdentity,
      fmt::format("the {} scaler cannot use the pod identity {}, so it connects without credentials",
                  spec.type, Quote(provider)),
      "supply its credentials from a Secret, or remove authenticationRef");
}

}  // namespace scalegate::triggers
