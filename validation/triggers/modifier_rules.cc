// A ScaledObject's scalingModifiers, which fold its triggers into one metric.

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/go_values.h"
#include "base/text.h"
#include "base/wording.h"
#include "scaling/formula/checker.h"
#include "scaling/hpa.h"
#include "scaling/measure.h"
#include "scaling/reader.h"
#include "scaling/scaled_object.h"
#include "validation/schema/newer_fields.h"
#include "validation/triggers/rules.h"

namespace scalegate::triggers {
namespace {

constexpr std::string_view kWorkingModifiers = R"(kind: ScaledObject
spec:
  advanced:
    scalingModifiers: {formula: lag / 2, target: "10"}
  triggers:
    - {type: kafka, name: lag, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}})";

constexpr Rule kModifierFormula = {
    .id = "modifier-formula",
    .severity = Severity::kDeny,
    .what =
        "The formula of scalingModifiers is sure not to compile: its syntax is wrong, it names something "
        "that is not a trigger, or an operator or function gets the wrong types or number of arguments. A "
        "missing formula only warns.",
    .why = "KEDA builds none of the object's scalers.",
    .bad = R"(kind: ScaledObject
spec:
  advanced:
    scalingModifiers: {formula: backlog / 2, target: "10"}
  triggers:
    - {type: kafka, name: lag, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}})",
    .good = kWorkingModifiers,
};

constexpr Rule kModifierTarget = {
    .id = "modifier-target",
    .severity = Severity::kDeny,
    .what =
        "The target of scalingModifiers is not a positive number, its activationTarget is not a number, or "
        "its metricType is neither AverageValue nor Value.",
    .why = "KEDA makes no HPA, or fails on every poll.",
    .bad = R"(kind: ScaledObject
spec:
  advanced:
    scalingModifiers: {formula: lag / 2, target: 10k}
  triggers:
    - {type: kafka, name: lag, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}})",
    .good = kWorkingModifiers,
};

constexpr Rule kModifierDropsTrigger = {
    .id = "modifier-drops-trigger",
    .severity = Severity::kWarn,
    .what = "Beside scalingModifiers, a trigger has no name, or a cpu or memory trigger has a containerName.",
    .why = "KEDA leaves such a trigger out of the HPA.",
    .bad = R"(kind: ScaledObject
spec:
  advanced:
    scalingModifiers: {formula: lag / 2, target: "10"}
  triggers:
    - {type: kafka, name: lag, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}}
    - {type: kafka, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: refunds}})",
    .good = kWorkingModifiers,
};

constexpr Rule kModifierDisablesFallback = {
    .id = "modifier-disables-fallback",
    .severity = Severity::kWarn,
    .what = "An object with a fallback has a scalingModifiers target that is not written as a whole number.",
    .why = "KEDA then never applies the fallback.",
    .bad = R"(kind: ScaledObject
spec:
  fallback: {failureThreshold: 3, replicas: 4}
  advanced:
    scalingModifiers: {formula: lag, target: "2.5"}
  triggers:
    - {type: kafka, name: lag, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}})",
    .good = R"(kind: ScaledObject
spec:
  fallback: {failureThreshold: 3, replicas: 4}
  advanced:
    scalingModifiers: {formula: lag * 2, target: "5"}
  triggers:
    - {type: kafka, name: lag, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}})",
};

constexpr Rule kFormulaNeverScales = {
    .id = "formula-never-scales",
    .severity = Severity::kWarn,
    .what =
        "Whatever the triggers report, the formula of scalingModifiers asks for no more than the minimum, or "
        "never exceeds the activationTarget of a workload that sleeps.",
    .why = "The HPA divides the formula's result by the target. The result is not a count of replicas.",
    .bad = R"(kind: ScaledObject
spec:
  minReplicaCount: 3
  advanced:
    scalingModifiers: {formula: "lag > 100 ? 6 : 3", target: "2"}
  triggers:
    - {type: kafka, name: lag, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}})",
    .good = R"(kind: ScaledObject
spec:
  minReplicaCount: 3
  advanced:
    scalingModifiers: {formula: "lag > 100 ? 6 : 3", target: "1"}
  triggers:
    - {type: kafka, name: lag, metadata: {bootstrapServers: "kafka.data.svc:9092", consumerGroup: orders}})",
};

// KEDA cuts the target off after thousandths.
constexpr double kSmallestTarget = 0.001;
constexpr std::string_view kNumberFix = R"(write it like "10" or "2.5", with no unit or space)";

// Another type is for the schema rules to report.
bool IsTextOrAbsent(const Field& field) { return !field.present() || field.value().is_string(); }

bool IsBlank(const Field& field) { return !field.present() || field.value() == ""; }

void CheckFormula(const Field& formula, const Field& triggers, ReleaseView& release, Report& report) {
  if (!IsTextOrAbsent(formula)) return;
  if (Trim(formula.string()).empty()) {
    report.Add(kModifierFormula, formula, "a formula of only white space does not compile",
               "write one over the triggers' names, or remove scalingModifiers");
    return;
  }
  scaling::FormulaNames names;
  for (const Value& trigger : triggers.value().items()) {
    if (const std::string_view name = trigger["name"].string(); !name.empty()) {
      (IsResourceTrigger(trigger["type"].string()) ? names.resource_triggers : names.triggers)
          .push_back(name);
    }
  }
  if (auto flaw = scaling::DiagnoseFormula(formula.string(), names, release)) {
    report.Add(kModifierFormula, formula, Quote(formula.string()) + " " + flaw->why, std::move(flaw->fix))
        .secrecy = Secrecy::kPublic;
  }
}

void CheckTarget(const Field& target, bool has_fallback, Report& report) {
  if (!IsTextOrAbsent(target)) return;
  const std::string_view text = target.string();
  const auto number = ParseGoFloat(text);
  if (text.empty()) {
    report.Add(kModifierTarget, target, "scalingModifiers need a target",
               "set it to the formula's value that one replica should handle");
  } else if (!number || !std::isfinite(*number)) {
    report.Add(kModifierTarget, target, Quote(text) + " is not a number", std::string(kNumberFix));
  } else if (*number < kSmallestTarget) {
    report.Add(kModifierTarget, target, Quote(text) + " is too small for the target of an HPA",
               "use at least 0.001");
  } else if (has_fallback && !ParseInteger(text)) {
    report.Add(kModifierDisablesFallback, target,
               Quote(text) + " is not written as a whole number, so KEDA never applies spec.fallback",
               "scale the formula so that the target is whole, and write digits only");
  }
}

void CheckDroppedTriggers(const Field& triggers, bool has_formula, Report& report) {
  for (size_t index = 0; index < triggers.value().items().size(); ++index) {
    const Field trigger = triggers.At(index);
    const std::string_view type = trigger["type"].string();
    if (!IsResourceTrigger(type)) {
      if (has_formula && !type.empty() && trigger["name"].string().empty()) {
        report.Add(kModifierDropsTrigger, trigger["name"],
                   fmt::format("this {} trigger has no name, so the formula cannot use it and KEDA logs an "
                               "error on every poll",
                               Quote(type)),
                   "name it and use it in the formula, or remove it");
      }
    } else if (const Field container = trigger["metadata"]["containerName"];
               !Trim(container.string()).empty()) {
      report.Add(kModifierDropsTrigger, container,
                 fmt::format("with scalingModifiers, KEDA leaves the {} of container {} out of the HPA", type,
                             Quote(container.string())),
                 "remove containerName to measure the whole pod");
    }
  }
}

// Only KEDA's own webhook refuses this.
void WarnOfMissingFormula(const Field& formula, bool has_target, Report& report) {
  report
      .Add(kModifierFormula, formula,
           has_target ? "without a formula, the HPA compares the sum of the triggers' values with the target"
                      : "scalingModifiers have no effect without a formula and a positive target",
           has_target ? "write that as a formula, which KEDA's own webhook requires"
                      : "set both, or remove scalingModifiers")
      .severity = Severity::kWarn;
}

void CheckReach(const Subject& subject, const Field& modifiers, Report& report) {
  const Result<scaling::Autoscaler> scaler = scaling::ReadAutoscaler(subject, {});
  const double most = scaler && scaler->formula ? scaler->formula->UpperBound() : HUGE_VAL;
  if (!std::isfinite(most)) return;
  const scaling::Metric& result = scaler->metrics.back();
  if (scaling::Sleeps(*scaler)) {
    // A formula that only switches the workload on and off is a common pattern.
    if (scaling::IsActive(result, most)) return;
    report.Add(
        kFormulaNeverScales, modifiers["formula"],
        fmt::format("the formula gives at most {:g}, which is not above the activationTarget of {:g}, so the "
                    "workload never wakes",
                    most, result.activation.value),
        "lower activationTarget, or make the formula give more under load");
    return;
  }
  const int64_t min = scaler->HpaMinimum();
  const scaling::Proposal proposal = scaling::Propose(
      *scaler, result, {scaling::ToMilli(most, kOldestRelease)}, scaling::Workload::AllReady(min));
  const bool has_other_metric = std::ranges::count(scaler->metrics, true, &scaling::Metric::in_hpa) > 1;
  if (proposal.cause == scaling::Cause::kMetricFailed || proposal.replicas > min ||
      scaler->max.value <= min || scaler->min.value == 0 || has_other_metric) {
    return;
  }
  report.Add(
      kFormulaNeverScales, modifiers["formula"],
      fmt::format("the formula gives at most {:g}, which at a target of {:g} never lifts the count above the "
                  "minimum of {}",
                  most, scaling::FromMilli(result.target.value), min),
      R"(if the formula gives a count of replicas, use the target "1" with AverageValue; otherwise raise its results)");
}

void CheckModifiers(const validation::RuleInput& input, Report& report) {
  if (!UsesModifiers(input.subject)) return;
  const Field modifiers = input.subject.spec()["advanced"]["scalingModifiers"];
  const Field target = modifiers["target"];
  const bool has_formula = !IsBlank(modifiers["formula"]);
  // Without a formula, the operator takes a target that is not a positive number for none.
  const bool has_composite = has_formula || ParseGoFloat(target.string()) > 0;
  // A newer release may have another field for either.
  const bool is_incomplete = !has_formula || IsBlank(target);
  if (is_incomplete && validation::HoldsUnknownField(input.subject, modifiers)) return;
  const size_t earlier_findings = report.findings().size();
  if (has_formula) {
    CheckFormula(modifiers["formula"], input.subject.triggers(), input.release, report);
  } else {
    WarnOfMissingFormula(modifiers["formula"], has_composite, report);
  }
  if (!has_composite) return;
  CheckTarget(target, input.subject.spec()["fallback"].present(), report);

  if (const Field activation = modifiers["activationTarget"];
      !activation.string().empty() && !ParseGoFloat(activation.string())) {
    report.Add(kModifierTarget, activation,
               Quote(activation.string()) + " is not a number, so every poll would fail",
               std::string(kNumberFix));
  }
  constexpr std::string_view kTypes[] = {"AverageValue", "Value"};
  if (const Field type = modifiers["metricType"];
      !type.string().empty() && type.string() != kTypes[0] && type.string() != kTypes[1]) {
    report.Add(kModifierTarget, type, Quote(type.string()) + " is not a metric type for a formula",
               SuggestChoice(type.string(), kTypes));
  }
  if (report.findings().size() == earlier_findings) CheckReach(input.subject, modifiers, report);
  CheckDroppedTriggers(input.subject.triggers(), has_formula, report);
}

constexpr const Rule* kRules[] = {&kModifierFormula, &kModifierTarget, &kModifierDropsTrigger,
                                  &kModifierDisablesFallback, &kFormulaNeverScales};

}  // namespace

constexpr validation::RuleSet kModifierRules = {
    .title = "Scaling modifiers", .kinds = {Kind::kScaledObject}, .rules = kRules, .check = CheckModifiers};

}  // namespace scalegate::triggers
