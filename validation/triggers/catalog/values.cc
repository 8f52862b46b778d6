// Each value that a trigger's metadata gives, by itself.

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/catalog/phrases.h"

namespace scalegate::triggers {

constexpr Rule kTriggerValue = {
    .id = "trigger-value",
    .severity = Severity::kDeny,
    .what =
        "A value in a trigger's metadata has the wrong form, is out of range, or is not one that the scaler "
        "knows.",
    .why =
        "KEDA cannot build the scaler, which stops all the triggers of the object, or fails on every poll.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: cron
      metadata: {timezone: Europe/Pariss, start: 0 8 * * *, end: 0 18 * * *, desiredReplicas: "4"})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - type: cron
      metadata: {timezone: Europe/Paris, start: 0 8 * * *, end: 0 18 * * *, desiredReplicas: "4"})",
};

constexpr Rule kTriggerKeyRemoved = {
    .id = "trigger-key-removed",
    .severity = Severity::kDeny,
    .what = "A trigger's metadata has a key that KEDA has removed.",
    .why = "KEDA refuses the trigger, even beside the key's replacement.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - {type: cpu, metricType: Utilization, metadata: {type: Utilization, value: "70"}})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - {type: cpu, metricType: Utilization, metadata: {value: "70"}})",
};

constexpr Rule kTriggerTarget = {
    .id = "trigger-target",
    .severity = Severity::kDeny,
    .what = "A trigger's target is zero or negative. It only warns in a ScaledJob that has other triggers.",
    .why = "The API server refuses the HPA that KEDA makes from it, and a ScaledJob starts no job for it.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: prometheus
      metadata: {serverAddress: "http://prometheus.monitoring.svc:9090", query: sum(jobs), threshold: "0"})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - type: prometheus
      metadata: {serverAddress: "http://prometheus.monitoring.svc:9090", query: sum(jobs), threshold: "0.5"})",
};

namespace {

// KEDA rounds a target to thousandths.
constexpr double kSmallestTarget = 0.0005;

void SetEdit(const Trigger& trigger, size_t index, Finding& finding, std::string_view value) {
  finding.edit = Edit::Set(trigger.FieldOf(index).path(), value);
}

// `word` is the value, or an item of it.
Finding& ReportChoice(Trigger& trigger, size_t index, std::string message, std::string_view fix,
                      std::string_view word, std::span<const std::string> choices) {
  const std::vector<std::string_view> views(choices.begin(), choices.end());
  const bool is_whole = trigger.setting(index).written != nullptr && trigger.Text(index) == word;
  Finding& finding = trigger.AddFinding(kTriggerValue, index, std::move(message),
                                        fix.empty() ? SuggestChoice(word, views) : std::string(fix));
  // A release that is newer than the catalog may know more choices.
  if (trigger.context().release.is_newer_than_known()) {
    finding.severity = Severity::kWarn;
  } else if (const auto sole = SoleNearMiss(word, views); sole && is_whole) {
    SetEdit(trigger, index, finding, *sole);
  }
  return finding;
}

bool Contains(std::span<const std::string> values, std::string_view value) {
  return std::ranges::find(values, value) != values.end();
}

// KEDA checks each comma-separated piece, even of a value that it then uses whole.
void CheckEnumeration(Trigger& trigger, size_t index, std::string_view value) {
  const Parameter& parameter = trigger.spec().parameters[index];
  if (Contains(parameter.enumeration, value)) return;
  std::vector<std::string_view> exclusive;
  for (std::string_view piece : Split(value, ',')) {
    piece = Trim(piece);
    if (!Contains(parameter.enumeration, piece)) {
      const std::string shown =
          piece == value ? trigger.QuotedValue(index) : "an item of " + trigger.QuotedValue(index);
      ReportChoice(trigger, index, shown + " is not a value KEDA knows", "", piece, parameter.enumeration);
      return;
    }
    if (Contains(parameter.exclusive, piece)) exclusive.push_back(piece);
  }
  if (exclusive.size() > 1) {
    trigger.AddFinding(kTriggerValue, index, QuoteList(exclusive, "and") + " cannot be combined",
                       "keep one of them");
  }
}

// A list passes the enumeration piece by piece, but as a whole equals none of its values.
void WarnOfList(Trigger& trigger, size_t index) {
  const Parameter& parameter = trigger.spec().parameters[index];
  const auto value = trigger.Text(index);
  if (!value || parameter.enumeration.empty() || parameter.is_list() ||
      value->find(',') == std::string_view::npos)
    return;
  trigger
      .AddFinding(
          kTriggerValue, index,
          trigger.QuotedValue(index) + " is a list, which passes KEDA's check but selects none of its items",
          "write one value")
      .severity = Severity::kWarn;
}

void ReportRemoved(Trigger& trigger, size_t index) {
  const ScalerSpec& spec = trigger.spec();
  const Parameter& parameter = spec.parameters[index];
  const Field field = trigger.FieldOf(index);
  Finding& finding = trigger.AddFinding(
      kTriggerKeyRemoved, index,
      parameter.removed_in
          ? fmt::format("KEDA {} removed {} from the {} scaler's metadata", Name(*parameter.removed_in),
                        parameter.name(), spec.type)
          : fmt::format("the {} scaler no longer takes {} in metadata", spec.type, parameter.name()),
      parameter.removed);
  finding.part = Part::kKey;
  const std::optional<size_t> successor = spec.FindParameter(parameter.replaced_by);
  if (!successor || (successor == kMetricType && trigger.context().in_scaled_job)) return;
  if (trigger.Holds(parameter.checked) != Truth::kYes) return;
  const Field destination = trigger.FieldOf(*successor);
  if (destination.value() == field.value()) {
    finding.edit = Edit::Remove(field.path());
  } else if (!destination.present()) {
    finding.edit = successor == kMetricType ? Edit::Move(field.path(), destination.path())
                                            : Edit::Rename(field.path(), parameter.replaced_by);
  }
}

void ReportFlaw(Trigger& trigger, size_t index, const Grammar& grammar, std::string_view circumstances,
                std::string_view fix) {
  const std::string_view value = trigger.setting(index).value.value_or("");
  Flaw flaw = grammar.Inspect(value).value();
  const std::optional<std::string> respelt = grammar.Respell(value);
  const std::string shown = trigger.QuotedValue(index);
  if (respelt && shown != "the value") flaw.fix = "write " + Quote(*respelt);
  Finding& finding = trigger.AddFinding(
      kTriggerValue, index,
      fmt::format("{}{}{} {}", circumstances, circumstances.empty() ? "" : ", ", shown, flaw.why),
      fix.empty() ? std::move(flaw.fix) : std::string(fix));
  finding.RestsOn(grammar.name);
  if (const auto& replacement = respelt ? respelt : flaw.replacement)
    SetEdit(trigger, index, finding, *replacement);
}

// For a hand-written parser, which checks an empty value like any other.
void ReportEmpty(Trigger& trigger, size_t index) {
  const Parameter& parameter = trigger.spec().parameters[index];
  const bool is_needed = parameter.required || parameter.target;
  Finding& finding = trigger.AddFinding(
      kTriggerValue, index,
      fmt::format("the {} scaler refuses an empty {}", trigger.spec().type, parameter.name()),
      is_needed && parameter.default_value.empty() ? "give it a value"
                                                   : "give it a value, or remove the key");
  if (!is_needed || !parameter.default_value.empty())
    finding.edit = Edit::Remove(trigger.FieldOf(index).path());
}

void CheckValue(Trigger& trigger, size_t index, std::string_view value) {
  const Parameter& parameter = trigger.spec().parameters[index];
  const auto is_broken = [&](const Term& limit) { return trigger.Holds(limit) == Truth::kNo; };
  const bool is_malformed = parameter.grammar->Inspect(value).has_value();
  if (value.empty() &&
      (is_malformed || !parameter.enumeration.empty() || std::ranges::any_of(parameter.limits, is_broken))) {
    ReportEmpty(trigger, index);
  } else if (is_malformed) {
    ReportFlaw(trigger, index, *parameter.grammar, "", "");
  } else if (!parameter.enumeration.empty()) {
    CheckEnumeration(trigger, index, value);
  }
  for (const Term& limit : parameter.limits) {
    if (is_broken(limit)) ReportValue(trigger, limit, "", "");
  }
  WarnOfList(trigger, index);
}

}  // namespace

void CheckValues(Trigger& trigger) {
  const std::vector<Parameter>& parameters = trigger.spec().parameters;
  for (const size_t index : trigger.written()) {
    if (!parameters[index].removed.empty() && !trigger.setting(index).reported) ReportRemoved(trigger, index);
    const auto value = trigger.Text(index);
    if (value && trigger.Holds(parameters[index].checked) == Truth::kYes) CheckValue(trigger, index, *value);
  }
}

void ReportValue(Trigger& trigger, const Term& term, std::string_view circumstances, std::string_view fix) {
  const size_t index = term.parameter;
  if (term.test == Term::Test::kIs) return ReportFlaw(trigger, index, *term.grammar, circumstances, fix);
  const std::string opening =
      fmt::format("{}{}{}{} ", circumstances, circumstances.empty() ? "" : ", ",
                  index == kPodIdentity ? "podIdentity " : "", trigger.QuotedValue(index));
  if (term.test == Term::Test::kEquals) {
    ReportChoice(
        trigger, index,
        opening + (circumstances.empty() ? "is not a value KEDA knows" : "is not a value KEDA takes"), fix,
        trigger.setting(index).value.value_or(""), term.operands)
        .RestsOn(circumstances);
    return;
  }
  const bool means_unset = term.test == Term::Test::kDiffers && term.operands.front() == "0";
  trigger
      .AddFinding(kTriggerValue, index, opening + (means_unset ? "counts as not set" : "is out of range"),
                  !fix.empty()  ? std::string(fix)
                  : means_unset ? "use a value above 0"
                                : "use a value that is " + DescribeTest(term))
      .RestsOn(Phrase(trigger.spec(), term));
}

void CheckTarget(Trigger& trigger, size_t parameter, double number) {
  if (number >= kSmallestTarget) return;
  const TriggerContext& context = trigger.context();
  const bool written = trigger.setting(parameter).written != nullptr;
  const std::string what = !written ? "without it there is no target"
                           : number > 0
                               ? fmt::format("the target {} is rounded to 0", trigger.QuotedValue(parameter))
                               : fmt::format("the target {} is not positive", trigger.QuotedValue(parameter));
  Finding& finding = trigger.AddFinding(
      kTriggerTarget, parameter,
      what + (context.in_scaled_job ? ", so this trigger would never start a job"
                                    : ", so the API server would refuse KEDA's HPA"),
      fmt::format("set it to what one {} should handle, above 0", context.in_scaled_job ? "job" : "replica"));
  if (context.in_scaled_job && !context.is_only_trigger) finding.severity = Severity::kWarn;
}

}  // namespace scalegate::triggers
