#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "capacity/survey.h"

// What a full burst, with every scaler at its maximum, asks of quotas and nodes.
namespace scalegate::capacity {

struct Usage {
  inventory::Resources now;
  inventory::Resources at_maximum;
  inventory::Resources limit;  // A namespace's tightest quotas, or what the nodes can allocate.
};

struct NodeNeed {
  int64_t more = 0;
  std::map<std::string, int64_t> more_like;  // The same, by the node that the new ones would resemble.
  std::vector<ObjectKey> unplaceable;        // Workloads whose pod no node like today's could take.
};

struct Capacity {
  std::map<std::string, Usage> namespaces;
  Usage cluster;
  size_t nodes = 0;
  std::optional<NodeNeed> need;  // Absent if there is no node to go by.
};

Capacity MeasureCapacity(const CapacityInput& input);

}  // namespace scalegate::capacity
