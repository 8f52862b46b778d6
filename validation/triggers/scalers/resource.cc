// The cpu and memory scalers.

#include "base/quantity.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {

// `target` cannot declare this one: its type depends on metricType, and scalingModifiers leave it in the HPA.
void CheckResource(Trigger& trigger) {
  const bool is_dropped = trigger.context().in_scaled_job ||
                          (trigger.context().uses_modifiers &&
                           trigger.setting(trigger.IndexOf("containerName")).set == Truth::kYes);
  const size_t value = trigger.IndexOf("value");
  const auto text = trigger.Text(value);
  const auto amount = text ? Quantity::Parse(*text) : std::nullopt;
  if (!is_dropped && amount && *amount <= Quantity()) CheckTarget(trigger, value, amount->ToDouble());
}

}  // namespace scalegate::triggers
