#pragma once

#include <string>

#include "capacity/capacity.h"

namespace scalegate {

// `whole_cluster` is false if only one namespace was read, so that nothing can be said of the nodes.
std::string CapacityTable(const Census& census, const Capacity& capacity, bool whole_cluster, bool color);
Value CapacityDocument(const Census& census, const Capacity& capacity, bool whole_cluster);

}  // namespace scalegate
