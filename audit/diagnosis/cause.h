#pragma once

#include <string>
#include <string_view>

#include "audit/diagnosis/evidence.h"
#include "resources/finding.h"

namespace scalegate::audit {

// One reason for a workload's replica count. Both texts are lower-case phrases without a full stop.
struct Cause {
  std::string_view id;  // Stable, and listed in docs/how-to/not-scaling.md.
  std::string message;
  std::string advice{};  // What to change, or when the count moves by itself.
  bool broken = false;   // Otherwise it works as configured.

  const Rule* rule = nullptr;  // Under which the audit reports it, if it does.
  Seconds since = 0;           // From when it counts as a fault, or 0 if the cluster does not tell.
  std::string_view api{};      // The group of the metrics API that is down, or that gave an error.
};

// One link of the chain from the metrics to the pods.
struct Step {
  std::string_view name;
  std::string text;
};

// "45s", "4m10s" or "2h5m".
std::string FormatSpan(Seconds span);

// `: text` for a message of KEDA or the HPA controller, without what may be a credential. Empty if it is.
std::string Detail(std::string_view text);

// `trigger "lag"`, or `the kafka trigger` if it has no name.
std::string DescribeTrigger(const Value& trigger);

}  // namespace scalegate::audit
