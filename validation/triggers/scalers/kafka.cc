#include <fmt/core.h>

#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {

// This scaler refuses a setting that is in both the metadata and the TriggerAuthentication.
void CheckApacheKafka(Trigger& trigger) {
  for (const char* name : {"sasl", "tls"}) {
    const size_t parameter = trigger.IndexOf(name);
    const Parameter& declared = trigger.spec().parameters[parameter];
    const Member* written = trigger.setting(parameter).written;
    if (written != nullptr &&
        !(declared.default_yields && written->value.string() == declared.default_value) &&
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
