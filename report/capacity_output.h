#pragma once

#include <string>

#include "capacity/capacity.h"

namespace scalegate::report {

// `whole_cluster` is false if only one namespace was read, so that nothing can be said of the nodes.
std::string CapacityTable(const capacity::CapacityInput& input, const capacity::Capacity& capacity,
                          bool whole_cluster, bool color);
Value CapacityDocument(const capacity::CapacityInput& input, const capacity::Capacity& capacity,
                       bool whole_cluster);

}  // namespace scalegate::report
