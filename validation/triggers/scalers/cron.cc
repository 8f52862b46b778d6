#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {

void CheckCronWindow(Trigger& trigger) {
  const size_t end = trigger.IndexOf("end");
  if (trigger.Text(end) && trigger.Text(end) == trigger.Text(trigger.IndexOf("start"))) {
    trigger.AddFinding(kTriggerConflict, end,
                       trigger.QuotedValue(end) + " is also the start, which KEDA refuses",
                       "end the window at another time, or use minReplicaCount for replicas that always run");
  }
  const size_t replicas = trigger.IndexOf("desiredReplicas");
  if (trigger.Number(replicas).value_or(0) < 0) {
    trigger
        .AddFinding(
            kTriggerValue, replicas,
            trigger.QuotedValue(replicas) + " is negative, so the window only wakes the workload from zero",
            "set it to the number of replicas that the window needs")
        .severity = Severity::kWarn;
  }
}

}  // namespace scalegate::triggers
