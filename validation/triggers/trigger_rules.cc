// The list of triggers, and each one's fields beside its metadata.

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/triggers/catalog/catalog.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/credentials.h"
#include "validation/triggers/ignored_keys.h"
#include "validation/triggers/literal_password.h"
#include "validation/triggers/rules.h"

namespace scalegate::triggers {
namespace {

constexpr Rule kNoTriggers = {
    .id = "no-triggers",
    .severity = Severity::kDeny,
    .what = "A ScaledObject or ScaledJob has no trigger.",
    .why = "KEDA has nothing to scale on, and refuses the object.",
    .bad = R"(kind: ScaledObject
spec: {triggers: []})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - {type: cpu, metricType: Utilization, metadata: {value: "70"}})",
};

constexpr Rule kUnknownScaler = {
    .id = "unknown-scaler",
    .severity = Severity::kDeny,
    .what =
        "A trigger's type is not one of KEDA's scalers. For a newer KEDA, add the scaler with `--catalog`.",
    .why = "KEDA cannot build the scaler, and one such trigger stops all the others of the object.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: promethues
      metadata: {serverAddress: "http://prometheus:9090", query: sum(jobs), threshold: "20"})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - type: prometheus
      metadata: {serverAddress: "http://prometheus:9090", query: sum(jobs), threshold: "20"})",
};

constexpr Rule kTriggerNameRepeated = {
    .id = "trigger-name-repeated",
    .severity = Severity::kDeny,
    .what = "Two triggers of one object have the same name.",
    .why = "KEDA refuses the object.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - {type: cpu, name: load, metricType: Utilization, metadata: {value: "70"}}
    - {type: memory, name: load, metricType: Utilization, metadata: {value: "80"}})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - {type: cpu, name: cpu, metricType: Utilization, metadata: {value: "70"}}
    - {type: memory, name: memory, metricType: Utilization, metadata: {value: "80"}})",
};

constexpr Rule kTriggerMetricType = {
    .id = "trigger-metric-type",
    .severity = Severity::kDeny,
    .what =
        "A trigger's metricType does not suit its scaler: cpu and memory need Utilization or AverageValue, "
        "and the others take AverageValue or Value. It only warns where KEDA still builds the scaler and no "
        "HPA sees the type.",
    .why = "KEDA refuses the trigger, or the API server refuses the HPA that KEDA makes from it.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - {type: cpu, metadata: {value: "70"}})",
    .good = kNoTriggers.good,
};

constexpr Rule kTriggerCachedMetrics = {
    .id = "trigger-cached-metrics",
    .severity = Severity::kDeny,
    .what = "A cpu, memory or cron trigger sets useCachedMetrics.",
    .why = "KEDA polls nothing for these that it could cache, and refuses the object.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - {type: cpu, metricType: Utilization, useCachedMetrics: true, metadata: {value: "70"}})",
    .good = kNoTriggers.good,
};

// These bound the search for near matches, which would hold up other reviews. No reply shows more.
constexpr size_t kMaxDenials = 200;
constexpr size_t kMaxIgnoredKeys = 100;

void ReportUnknownScaler(const Field& type, const ScalerCatalog& catalog, Report& report) {
  const std::string_view name = type.string();
  std::vector<std::string_view> near;
  if (const auto nearest = NearestMatch(name, catalog.types())) {
    near.push_back(*nearest);
  } else if (const std::string lower = Lower(name.substr(0, 64)); lower.size() >= 3) {
    // Such as "sqs" for "aws-sqs-queue", or "kafka-lag" for "kafka".
    for (const std::string_view known : catalog.types()) {
      if (known.find(lower) != std::string_view::npos || lower.find(known) != std::string::npos)
        near.push_back(known);
    }
  }
  report.Add(kUnknownScaler, type,
             name.empty() ? "the trigger has no type" : Quote(name) + " is not a scaler of KEDA 2.20",
             near.empty()
                 ? "use a type that `scalegate explain` lists, or add a newer KEDA's scaler with --catalog"
                 : fmt::format("did you mean {}?", QuoteList(near)));
}

void CheckResourceMetricType(Trigger& trigger, std::string_view type) {
  constexpr std::string_view kTypes[] = {"Utilization", "AverageValue"};
  if (type.empty()) {
    trigger.AddFinding(
        kTriggerMetricType, kMetricType,
        fmt::format("a {} trigger has no default metricType", trigger.spec().type),
        R"(set it to "Utilization" for a percentage of the request, or "AverageValue" for a quantity)");
  } else if (std::ranges::count(kTypes, type) == 0) {
    trigger.AddFinding(kTriggerMetricType, kMetricType,
                       fmt::format("{} is not a metric type for {}", Quote(type), trigger.spec().type),
                       SuggestChoice(type, kTypes));
  }
}

void CheckMetricType(Trigger& trigger) {
  constexpr std::string_view kTypes[] = {"AverageValue", "Value"};
  const ScalerSpec& spec = trigger.spec();
  const TriggerContext& context = trigger.context();
  const auto type = trigger.Text(kMetricType);
  if (type && IsResourceTrigger(spec.type)) return CheckResourceMetricType(trigger, *type);
  if (!type || type->empty() || type == spec.fixed_metric_type) return;

  const auto report = [&](Severity severity, const std::string& why, std::string fix) {
    trigger.AddFinding(kTriggerMetricType, kMetricType, Quote(*type) + " " + why, std::move(fix)).severity =
        severity;
  };
  if (!spec.fixed_metric_type.empty()) {
    report(Severity::kWarn,
           fmt::format("is ignored, since the {} scaler always uses {}", spec.type, spec.fixed_metric_type),
           "remove it");
  } else if (type == "Utilization") {
    report(Severity::kDeny, "works only for cpu and memory", "use " + QuoteList(kTypes));
  } else if (std::ranges::count(kTypes, *type) == 0) {
    const bool reaches_hpa = !context.in_scaled_job && !context.uses_modifiers;
    report(reaches_hpa ? Severity::kDeny : Severity::kWarn, "is not a metric type",
           SuggestChoice(*type, kTypes));
  } else if (type == "Value" && context.in_scaled_job) {
    report(Severity::kWarn, "leaves a ScaledJob with no target to divide by, so this trigger starts no job",
           "remove it");
  }
}

void ApplyCatalog(Trigger& trigger) {
  CheckValues(trigger);
  CheckConditions(trigger);
  if (trigger.spec().check != nullptr) trigger.spec().check(trigger);
}

// Walks one object's triggers. What has the wrong JSON type is left to the schema rules.
class TriggerListChecker {
 public:
  TriggerListChecker(const validation::RuleInput& input, Report& report) : input_(input), report_(report) {}

  void Run() {
    const Field list = input_.subject.triggers();
    const size_t count = list.value().items().size();
    if (count == 0 && (!list.present() || list.value().is_array())) {
      report_.Add(kNoTriggers, list, "there is no trigger to scale on", "add at least one");
    }
    const TriggerContext context{
        .in_scaled_job = input_.subject.kind() == Kind::kScaledJob,
        .uses_modifiers = input_.subject.kind() == Kind::kScaledObject && UsesModifiers(input_.subject),
        .is_only_trigger = count == 1};
    size_t denials = 0;
    for (size_t index = 0; index < count && denials < kMaxDenials; ++index) {
      const size_t before = report_.findings().size();
      if (const Field trigger = list.At(index); trigger.value().is_object()) Check(trigger, context);
      denials += std::ranges::count(std::span(report_.findings()).subspan(before), Severity::kDeny,
                                    &Finding::severity);
    }
  }

 private:
  void Check(const Field& field, const TriggerContext& context) {
    const Value& type = field.value()["type"];
    const ScalerSpec* spec = input_.catalog.Find(type.string());
    if (spec == nullptr && (type.is_null() || type.is_string()))
      ReportUnknownScaler(field["type"], input_.catalog, report_);
    if (const std::string_view name = field.value()["name"].string();
        !name.empty() && !names_.insert(name).second) {
      report_.Add(kTriggerNameRepeated, field["name"], Quote(name) + " is the name of an earlier trigger",
                  "give each trigger its own name");
    }
    if (field.value()["useCachedMetrics"].boolean() == true &&
        (IsResourceTrigger(type.string()) || type.string() == "cron")) {
      report_
          .Add(kTriggerCachedMetrics, field["useCachedMetrics"],
               fmt::format("KEDA cannot cache the metrics of a {} trigger", type.string()), "remove it")
          .RestsOn(type)
          .edit = Edit::Remove(field["useCachedMetrics"].path());
    }
    const inventory::Authentication* authentication = FollowReference(input_, field, looked_up_, report_);

    const Value& metadata = field.value()["metadata"];
    if (spec == nullptr || !(metadata.is_null() || metadata.is_object())) return;
    Trigger trigger(field, *spec, context, report_);
    CheckMetricType(trigger);
    ApplyCatalog(trigger);
    CheckIgnoredKeys(trigger, input_.catalog, ignored_key_budget_);
    CheckLiteralPasswords(trigger);
    if (authentication != nullptr) {
      trigger.SetAuthentication(*authentication);
      ApplyCatalog(trigger);
    }
  }

  const validation::RuleInput& input_;
  Report& report_;
  std::set<std::string_view> names_;
  std::vector<ObjectKey> looked_up_;
  size_t ignored_key_budget_ = kMaxIgnoredKeys;
};

constexpr const Rule* kRules[] = {
    &kNoTriggers,           &kUnknownScaler,           &kTriggerNameRepeated,    &kTriggerMetricType,
    &kTriggerCachedMetrics, &kTriggerParameterMissing, &kTriggerValue,           &kTriggerTarget,
    &kTriggerConflict,      &kTriggerKeyRemoved,       &kTriggerKeyIgnored,      &kTriggerCredentialMissing,
    &kAuthenticationKind,   &kAuthenticationNotFound,  &kAuthenticationMismatch, &kCredentialUnused,
    &kLiteralPassword,
};

}  // namespace

constexpr validation::RuleSet kTriggerRules = {
    .title = "KEDA triggers",
    .kinds = {Kind::kScaledObject, Kind::kScaledJob},
    .rules = kRules,
    .check = [](const validation::RuleInput& input, Report& report) {
      TriggerListChecker(input, report).Run();
    }};

}  // namespace scalegate::triggers
