#pragma once

#include "capacity/capacity.h"

namespace scalegate::capacity {

// Places every demand at its maximum, first fit with the most constrained and largest pods first. Where no
// node has room it adds nodes of the commonest size that would do.
NodeNeed PackNodes(const CapacityInput& input);

}  // namespace scalegate::capacity
