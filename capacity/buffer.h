#pragma once

#include <span>
#include <vector>

#include "capacity/survey.h"

namespace scalegate::capacity {

// A PriorityClass below every real pod, and placeholder pods that request `percent` of what the demands add
// between now and their maximum. Each set of nodes that the burst goes to gets a Deployment, whose name
// depends on that set alone, so that applying a later result resizes it. `percent` is within [0, 100].
std::vector<Value> BufferManifests(std::span<const Demand> demands, double percent);

}  // namespace scalegate::capacity
