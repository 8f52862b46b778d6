// The cpu and memory scalers.

#include "base/quantity.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {

// Its type depends on the metricType, and scalingModifiers do not replace it, so `target` cannot declare
// this.
void CheckResource(Trigger& trigger) {
  const bool is_dropped = trigger.surroundings().in_scaled_job ||
                          (trigger.surroundings().uses_modifiers &&
                           trigger.setting(trigger.IndexOf("containerName")).set == Truth::kYes);
  const size_t value = trigger.IndexOf("value");
  const auto text = trigger.Text(value);
  const auto amount = text ? Quantity::Parse(*text) : std::nullopt;
  if (!is_dropped && amount && *amount <= Quantity()) CheckTarget(trigger, value, amount->ToDouble());
}

}  // namespace scalegate::triggers
