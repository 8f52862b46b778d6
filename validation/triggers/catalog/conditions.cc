// What a trigger's parameters need of each other, as its catalog entry declares.

#include <algorithm>

#include <fmt/core.h>

#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/catalog/missing.h"
#include "validation/triggers/catalog/phrases.h"

namespace scalegate::triggers {
constexpr Rule kTriggerConflict = {
    .id = "trigger-conflict",
    .severity = Severity::kDeny,
    .what = "A trigger has parameters that its scaler does not take together.",
    .why = "KEDA cannot build the scaler, and one such trigger stops all the others of the object.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - type: rabbitmq
      metadata: {host: "amqp://rabbitmq.data.svc", queueName: orders, mode: MessageRate, value: "100"})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - type: rabbitmq
      metadata: {host: "http://rabbitmq.data.svc:15672", queueName: orders, mode: MessageRate, value: "100"})",
};

namespace {

// The items that are known to hold, or known not to.
std::vector<Terms> ItemsWithTruth(Truth truth, const Trigger& trigger, const Condition& condition) {
  std::vector<Terms> items;
  for (const Terms& item : condition.items) {
    if (trigger.AllHold(item) == truth) items.push_back(item);
  }
  return items;
}

void CheckRequires(Trigger& trigger, const Condition& condition) {
  std::vector<Terms> failed = ItemsWithTruth(Truth::kNo, trigger, condition);
  for (const Terms& item : failed) {
    if (trigger.setting(item.front().parameter).set == Truth::kYes) {
      // The message leaves out the terms that do not explain a bad value.
      Condition narrowed = condition;
      narrowed.guard.unless.clear();
      std::erase_if(narrowed.guard.when,
                    [&](const Term& term) { return term.parameter == item.front().parameter; });
      ReportValue(trigger, item.front(), DescribeWhen(trigger, narrowed), condition.fix);
    }
  }
  ReportEachMissing(trigger, condition, std::move(failed));
}

void ReportConflict(Trigger& trigger, const Condition& condition, const Term& term, std::string_view what) {
  Finding& finding = trigger.AddFinding(kTriggerConflict, term.parameter,
                                        fmt::format("{} {}", DescribeScaler(trigger, condition), what),
                                        condition.fix.empty() ? "remove one or the other" : condition.fix);
  RestOnTerms(finding, trigger, condition);
}

void CheckExcludes(Trigger& trigger, const Condition& condition) {
  for (const Terms& item : ItemsWithTruth(Truth::kYes, trigger, condition))
    ReportConflict(trigger, condition, item.front(), "refuses " + Phrase(trigger.spec(), item.front()));
}

void CheckAlternatives(Trigger& trigger, const Condition& condition) {
  const auto fails = [&](const Terms& item) { return trigger.AllHold(item) == Truth::kNo; };
  if (std::ranges::all_of(condition.items, fails)) {
    ReportMissing(trigger, condition, condition.items, Alternatives(trigger.spec(), condition.items),
                  condition.items.size() > 1 ? "one of them" : "it");
  } else if (condition.verb == Condition::Verb::kOneOf) {
    const std::vector<Terms> held = ItemsWithTruth(Truth::kYes, trigger, condition);
    if (held.size() > 1)
      ReportConflict(trigger, condition, held[1].front(), "takes only one of " + ListItems(trigger, held));
  }
}

void CheckTogether(Trigger& trigger, const Condition& condition) {
  const auto held = std::ranges::find_if(
      condition.items, [&](const Terms& item) { return trigger.AllHold(item) == Truth::kYes; });
  if (held == condition.items.end()) return;
  std::vector<Terms> missing = ItemsWithTruth(Truth::kNo, trigger, condition);
  if (missing.empty()) return;
  Condition narrowed = condition;
  narrowed.guard.when.push_back(held->front());
  ReportEachMissing(trigger, narrowed, std::move(missing));
}

void CheckTargets(Trigger& trigger, const Condition& condition) {
  // The composite metric takes the place of this trigger's in the HPA.
  if (trigger.context().uses_modifiers) return;
  for (const Terms& item : condition.items) {
    const size_t parameter = item.front().parameter;
    if (const auto number = trigger.Number(parameter)) CheckTarget(trigger, parameter, *number);
  }
}

void CheckExpects(Trigger& trigger, const Condition& condition) {
  for (const Terms& item : ItemsWithTruth(Truth::kNo, trigger, condition)) {
    const std::string phrase = Phrase(trigger.spec(), item.front());
    trigger.AddFinding(
        kCredentialUnused, item.front().parameter,
        fmt::format("without {}, the {} scaler does not use the {} that it is given", phrase,
                    trigger.spec().type,
                    condition.guard.when.empty() ? "credential"
                                                 : Phrase(trigger.spec(), condition.guard.when.front())),
        condition.fix.empty() ? "set " + phrase : condition.fix);
  }
}

}  // namespace

void CheckConditions(Trigger& trigger) {
  // In the order of Condition::Verb.
  constexpr void (*kChecks[])(Trigger&, const Condition&) = {
      CheckRequires, CheckExcludes, CheckAlternatives, CheckAlternatives,
      CheckTogether, CheckTargets,  CheckExpects};
  CheckRequired(trigger);
  for (const Condition& condition : trigger.spec().conditions) {
    if (trigger.Holds(condition.guard) != Truth::kYes) continue;
    trigger.context().release.HoldsFor(condition.alike);
    if (!condition.items.empty()) kChecks[static_cast<size_t>(condition.verb)](trigger, condition);
  }
}

}  // namespace scalegate::triggers
