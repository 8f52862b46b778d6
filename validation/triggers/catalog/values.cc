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
    .why = "KEDA cannot build the scaler, and one such trigger stops all the others of the object.",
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
      metadata: {serverAddress: "http://prometheus:9090", query: sum(jobs), threshold: "0"})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - type: prometheus
      metadata: {serverAddress: "http://prometheus:9090", query: sum(jobs), threshold: "0.5"})",
};

namespace {

// KEDA rounds a target to thousandths.
constexpr double kSmallestTarget = 0.0005;

std::string Suggestion(std::string_view word, std::span<const std::string> choices) {
  return SuggestChoice(word, std::vector<std::string_view>(choices.begin(), choices.end()));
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
      trigger.AddFinding(kTriggerValue, index, shown + " is not a value KEDA knows",
                         Suggestion(piece, parameter.enumeration));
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

}  // namespace

void CheckValues(Trigger& trigger) {
  const std::vector<Parameter>& parameters = trigger.spec().parameters;
  for (size_t index = kFirstOwnParameter; index < parameters.size(); ++index) {
    if (trigger.setting(index).written == nullptr) continue;
    const Parameter& parameter = parameters[index];
    if (!parameter.removed.empty()) {
      trigger
          .AddFinding(kTriggerKeyRemoved, index,
                      fmt::format("the {} scaler no longer takes {} in metadata", trigger.spec().type,
                                  parameter.name()),
                      parameter.removed)
          .part = Part::kKey;
    }
    const auto value = trigger.Text(index);
    if (!value) continue;
    if (auto flaw = parameter.grammar->Inspect(*value)) {
      trigger.AddFinding(kTriggerValue, index, trigger.QuotedValue(index) + " " + flaw->why,
                         std::move(flaw->fix));
    } else if (!parameter.enumeration.empty()) {
      CheckEnumeration(trigger, index, *value);
    }
    for (const Term& limit : parameter.limits) {
      if (trigger.Holds(limit) == Truth::kNo) ReportValue(trigger, limit, "", "");
    }
    WarnOfList(trigger, index);
  }
}

void ReportValue(Trigger& trigger, const Term& term, std::string_view circumstances, std::string_view fix) {
  const std::string_view value = trigger.setting(term.parameter).value.value_or("");
  Flaw flaw;
  if (term.test == Term::Test::kIs) {
    flaw = term.grammar->Inspect(value).value();
  } else if (term.test == Term::Test::kEquals) {
    flaw = {circumstances.empty() ? "is not a value KEDA knows" : "is not a value KEDA takes",
            Suggestion(value, term.operands)};
  } else if (term.test == Term::Test::kDiffers && term.operands.front() == "0") {
    flaw = {"counts as not set", "use a value above 0"};
  } else {
    flaw = {"is out of range", "use a value that is " + DescribeTest(term)};
  }
  const std::string shown =
      (term.parameter == kPodIdentity ? "podIdentity " : "") + trigger.QuotedValue(term.parameter);
  trigger
      .AddFinding(kTriggerValue, term.parameter,
                  fmt::format("{}{}{} {}", circumstances, circumstances.empty() ? "" : ", ", shown, flaw.why),
                  fix.empty() ? std::move(flaw.fix) : std::string(fix))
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
