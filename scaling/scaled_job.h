#pragma once

#include <span>

#include "scaling/decision.h"

namespace scalegate::scaling {

struct Jobs {
  int64_t unfinished = 0;
  int64_t pending = 0;  // Of those, the ones whose pod does not run yet.
};

// One poll of a ScaledJob. The decision counts unfinished Jobs, with those that it creates.
Decision PollScaledJob(const Autoscaler& scaler, std::span<const Reading> readings, Jobs jobs);

}  // namespace scalegate::scaling
