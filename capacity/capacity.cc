#include "capacity/capacity.h"

#include <algorithm>

#include "capacity/node_packing.h"
#include "inventory/pod_requests.h"

namespace scalegate {

Capacity MeasureCapacity(const Census& census) {
  Capacity capacity;
  for (const Demand& demand : census.demands) {
    for (Usage* usage : {&capacity.namespaces[demand.key.ns], &capacity.cluster}) {
      AddScaled(usage->now, demand.requests, demand.now);
      AddScaled(usage->at_maximum, demand.requests, demand.at_maximum);
    }
  }
  for (const Quota& quota : census.quotas) {
    Resources& limit = capacity.namespaces[quota.key.ns].limit;
    for (const auto& [name, hard] : quota.requests) {
      Quantity& tightest = limit.emplace(name, hard).first->second;
      tightest = std::min(tightest, hard);
    }
  }
  capacity.nodes = census.machines.size();
  if (census.machines.empty()) return capacity;

  for (const Machine& machine : census.machines)
    AddScaled(capacity.cluster.limit, machine.node.allocatable, 1);
  for (const auto& request : capacity.cluster.at_maximum) {
    if (IsExtendedResource(request.first)) capacity.cluster.limit.try_emplace(request.first);
  }
  capacity.need = PackNodes(census);
  return capacity;
}

}  // namespace scalegate
