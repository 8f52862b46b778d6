// The cpu and memory scalers.

#include <fmt/core.h>

#include "base/quantity.h"
#include "base/text.h"
#include "base/wording.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {

constexpr Rule kResourceTargetUnit = {
    .id = "resource-target-unit",
    .severity = Severity::kWarn,
    .what =
        "An AverageValue target is less than 1Mi of memory, or far more cores than a pod requests: its unit "
        "is "
        "missing or wrong.",
    .why = "Every pod is always above such a memory target, and always below such a cpu target.",
    .bad = R"(kind: ScaledObject
spec:
  triggers:
    - {type: memory, metricType: AverageValue, metadata: {value: 512m}})",
    .good = R"(kind: ScaledObject
spec:
  triggers:
    - {type: memory, metricType: AverageValue, metadata: {value: 512Mi}})",
};

namespace {

constexpr double kLeastBytes = 1 << 20;
constexpr double kMostCores = 200;

}  // namespace

std::optional<Flaw> DiagnoseAverageValue(std::string_view resource, std::string_view text) {
  const double amount = Quantity::Parse(text).value_or(Quantity()).ToDouble();
  const bool is_memory = resource == "memory";
  if (amount <= 0 || !IsResourceTrigger(resource) ||
      (is_memory ? amount >= kLeastBytes : amount < kMostCores))
    return std::nullopt;
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
  const std::string_view unit = !is_memory ? "m" : amount < 16 && digits == text ? "Gi" : "Mi";
  return Flaw{is_memory
                  ? fmt::format("{} is {} bytes, so the workload stays at its maximum", Quote(text), amount)
                  : fmt::format("{} is {} cores, so this target never adds a replica", Quote(text), amount),
              fmt::format("did you mean {}?", Quote(fmt::format("{}{}", digits, unit)))};
}

// `target` cannot declare this one: its type depends on metricType, and scalingModifiers leave it in the HPA.
void CheckResource(Trigger& trigger) {
  const bool is_dropped = trigger.context().in_scaled_job ||
                          (trigger.context().uses_modifiers &&
                           trigger.setting(trigger.IndexOf("containerName")).set == Truth::kYes);
  const size_t value = trigger.IndexOf("value");
  const auto text = trigger.Text(value);
  const auto amount = text ? Quantity::Parse(*text) : std::nullopt;
  if (is_dropped || !amount) return;
  const auto old_key = trigger.spec().FindParameter("type");
  const bool has_old_key = old_key && trigger.setting(*old_key).written != nullptr;
  if (*amount <= Quantity()) {
    CheckTarget(trigger, value, amount->ToDouble());
  } else if (trigger.Text(has_old_key ? *old_key : kMetricType) == "AverageValue") {
    if (auto flaw = DiagnoseAverageValue(trigger.spec().type, *text))
      trigger.AddFinding(kResourceTargetUnit, value, std::move(flaw->why), std::move(flaw->fix));
  }
}

}  // namespace scalegate::triggers
