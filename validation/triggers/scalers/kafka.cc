#include <fmt/core.h>

#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {

// This scaler refuses a setting that is in both the metadata and the TriggerAuthentication.
void CheckApacheKafka(Trigger& trigger) {
  for (const char* name : {"sasl", "tls"}) {
    const size_t parameter = trigger.IndexOf(name);
    // A hand-written parser lets the TriggerAuthentication switch TLS on.
    if (trigger.spec().is_hand_written() && trigger.Text(parameter) == "disable") continue;
    if (trigger.setting(parameter).written != nullptr &&
        trigger.AuthenticationSupplies(parameter) == Truth::kYes) {
      trigger.AddFinding(kTriggerConflict, parameter,
                         fmt::format("the {} scaler refuses {} in both the metadata and {}",
                                     trigger.spec().type, name, trigger.authentication()->key.ToString()),
                         "remove one or the other");
    }
  }
}

// With the tag-driven parser, the metadata wins.
void CheckKafka(Trigger& trigger) {
  if (trigger.spec().is_hand_written()) CheckApacheKafka(trigger);
}

}  // namespace scalegate::triggers
