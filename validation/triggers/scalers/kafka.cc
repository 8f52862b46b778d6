#include <fmt/core.h>

#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {

// This scaler refuses a setting that is in both places. In the kafka scaler the metadata wins.
void CheckApacheKafka(Trigger& trigger) {
  for (const char* name : {"sasl", "tls"}) {
    const size_t parameter = trigger.IndexOf(name);
    if (trigger.setting(parameter).written != nullptr &&
        trigger.AuthenticationSupplies(parameter) == Truth::kYes) {
      trigger.AddFinding(kTriggerConflict, parameter,
                         fmt::format("the apache-kafka scaler refuses {} in both the metadata and {}", name,
                                     trigger.authentication()->key.ToString()),
                         "remove one or the other");
    }
  }
}

}  // namespace scalegate::triggers
