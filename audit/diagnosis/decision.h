#pragma once

#include <vector>

#include "audit/diagnosis/cause.h"

namespace scalegate::audit {

struct Explanation {
  std::vector<Cause> causes{};  // The deciding one first. None if the controllers have not decided.
  std::vector<Step> chain{};
};

// How the controllers arrive at the count. It steps the model once from their last state. They keep their
// history in memory, so where they chose another count, their conditions name the window or rate that held
// it. The evidence must have a workload, and `model` is of its scaler.
Explanation ExplainDecision(const Evidence& evidence, scaling::Autoscaler model);

}  // namespace scalegate::audit
