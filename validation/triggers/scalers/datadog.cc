#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {

// KEDA reads `type` directly, so an empty one does not count as absent.
void CheckDatadog(Trigger& trigger) {
  const Field type = trigger.metadata()["type"];
  if (type.value().is_string() && type.string().empty()) {
    trigger.AddFinding(kTriggerValue, type, "the datadog scaler refuses an empty type", "remove the key");
  }
}

}  // namespace scalegate::triggers
