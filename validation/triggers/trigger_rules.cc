// The list of triggers, and each one's fields beside its metadata.

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/wording.h"
#include "validation/triggers/addresses.h"
#include "validation/triggers/authentication_ref.h"
#include "validation/triggers/catalog/catalog.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/ignored_keys.h"
#include "validation/triggers/literal_password.h"
#include "validation/triggers/pitfalls.h"
#include "validation/triggers/rules.h"
#include "validation/triggers/scaler_type.h"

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
        "A trigger's metricType does not suit it: cpu and memory need Utilization or AverageValue, the "
        "others take AverageValue or Value, and a ScaledJob takes none. It only warns where KEDA still "
        "builds the scaler and no HPA sees the type.",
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

constexpr Rule kUnrenderedValue = {
    .id = "unrendered-value",
    .severity = Severity::kWarn,
    .what = "A trigger's metadata has the text that a Go template writes for a missing value.",
    .why = "KEDA takes it literally, and measures something that does not exist.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, topic: <no value>})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - type: kafka
      metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders, topic: orders})",
};

// These bound the search for near matches, which would hold up other reviews. No reply shows more.
constexpr size_t kMaxDenials = 200;  // An unknown type counts as one, even if it only warns.
constexpr size_t kMaxIgnoredKeys = 100;

// Attaches the edit for a misspelt choice, if there is one.
void SuggestEdit(Finding& finding, std::string_view word, std::span<const std::string_view> choices) {
  if (const auto sole = SoleNearMiss(word, choices)) finding.edit = Edit::Set(finding.field, *sole);
}

// Whether the metadata has the key that metricType replaced. That key then decides, or has the finding.
bool HasOldMetricType(const Trigger& trigger) {
  return std::ranges::any_of(trigger.written(), [&](size_t index) {
    return trigger.spec().parameters[index].replaced_by == "metricType";
  });
}

void CheckJobMetricType(Trigger& trigger, std::string_view type) {
  if (IsResourceTrigger(trigger.spec().type)) {
    trigger.MarkReported(kMetricType);  // The rules for ScaledJobs report the whole trigger.
  } else if (!type.empty()) {
    trigger
        .AddFinding(kTriggerMetricType, kMetricType,
                    "KEDA refuses a ScaledJob whose trigger has a metricType", "remove it")
        .edit = Edit::Remove(trigger.FieldOf(kMetricType).path());
  }
}

void CheckResourceMetricType(Trigger& trigger, std::string_view type) {
  constexpr std::string_view kTypes[] = {"Utilization", "AverageValue"};
  if (HasOldMetricType(trigger)) return;
  if (type.empty()) {
    trigger.AddFinding(
        kTriggerMetricType, kMetricType,
        fmt::format("a {} trigger has no default metricType", trigger.spec().type),
        R"(set it to "Utilization" for a percentage of the request, or "AverageValue" for a quantity)");
  } else if (std::ranges::count(kTypes, type) == 0) {
    SuggestEdit(
        trigger.AddFinding(kTriggerMetricType, kMetricType,
                           fmt::format("{} is not a metric type for {}", Quote(type), trigger.spec().type),
                           SuggestChoice(type, kTypes)),
        type, kTypes);
  }
}

void CheckMetricType(Trigger& trigger) {
  constexpr std::string_view kTypes[] = {"AverageValue", "Value"};
  const ScalerSpec& spec = trigger.spec();
  const TriggerContext& context = trigger.context();
  const auto type = trigger.Text(kMetricType);
  if (type && context.in_scaled_job) return CheckJobMetricType(trigger, *type);
  if (type && IsResourceTrigger(spec.type)) return CheckResourceMetricType(trigger, *type);
  if (!type || type->empty() || type == spec.fixed_metric_type) return;

  const auto report = [&](Severity severity, const std::string& why, std::string fix) {
    Finding& finding =
        trigger.AddFinding(kTriggerMetricType, kMetricType, Quote(*type) + " " + why, std::move(fix));
    finding.severity = severity;
    SuggestEdit(finding, *type, kTypes);
  };
  if (!spec.fixed_metric_type.empty()) {
    report(Severity::kWarn,
           fmt::format("is ignored, since the {} scaler always uses {}", spec.type, spec.fixed_metric_type),
           "remove it");
  } else if (type == "Utilization") {
    report(Severity::kDeny, "works only for cpu and memory", "use " + QuoteList(kTypes));
  } else if (std::ranges::count(kTypes, *type) == 0) {
    report(context.uses_modifiers ? Severity::kWarn : Severity::kDeny, "is not a metric type",
           SuggestChoice(*type, kTypes));
  }
}

void ApplyCatalog(Trigger& trigger) {
  CheckValues(trigger);
  CheckConditions(trigger);
  if (trigger.spec().check != nullptr) trigger.spec().check(trigger);
  CheckAddresses(trigger);
}

void CheckUnrenderedValues(Trigger& trigger) {
  constexpr std::string_view kLeftovers[] = {"<no value>", "%!s(<nil>)", "<nil>"};
  const ScalerSpec& spec = trigger.spec();
  for (const Member& member : trigger.metadata().value().members()) {
    const auto* leftover = std::ranges::find_if(kLeftovers, [&](std::string_view text) {
      return member.value.string().find(text) != std::string_view::npos;
    });
    const auto key = spec.keys.find(member.key);
    const bool is_read = key != spec.keys.end() ? !trigger.setting(key->second.parameter).reported
                                                : spec.free_form_prefix.has_value();
    if (leftover == std::end(kLeftovers) || !is_read) continue;
    trigger.AddFinding(kUnrenderedValue, trigger.metadata().Child(member),
                       fmt::format("{} is what a template prints for a missing value", Quote(*leftover)),
                       "set that value, and render the template again");
  }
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
        .subject = input_.subject,
        .release = input_.release,
        .in_scaled_job = input_.subject.kind() == Kind::kScaledJob,
        .uses_modifiers = input_.subject.kind() == Kind::kScaledObject && UsesModifiers(input_.subject),
        .is_only_trigger = count == 1};
    size_t denials = 0;
    for (size_t index = 0; index < count && denials < kMaxDenials; ++index) {
      const size_t before = report_.findings().size();
      if (const Field trigger = list.At(index); trigger.value().is_object()) Check(trigger, context);
      denials +=
          std::ranges::count_if(std::span(report_.findings()).subspan(before), [](const Finding& finding) {
            return finding.severity == Severity::kDeny || finding.rule == &kUnknownScaler;
          });
    }
  }

 private:
  void Check(const Field& field, const TriggerContext& context) {
    const Value& type = field.value()["type"];
    const ScalerSpec* spec = FindScaler(input_, field["type"], report_);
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
    CheckServiceNames(trigger);
    CheckUnrenderedValues(trigger);
    CheckPitfalls(trigger);
    if (authentication != nullptr) {
      trigger.SetAuthentication(*authentication);
      const size_t before = report_.findings().size();
      ApplyCatalog(trigger);
      if (report_.findings().size() == before) CheckIdentityIsUsed(trigger);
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
    &kLiteralPassword,      &kTriggerAddress,          &kBareServiceName,        &kCronWindow,
    &kResourceTargetUnit,   &kUnrenderedValue,         &kLoopbackAddress,        &kUnusableQuery,
    &kMetricNotATotal,      &kWindowTooShort,          &kJobCountedTwice,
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
