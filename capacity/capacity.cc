#include "capacity/capacity.h"

#include <algorithm>

#include "capacity/node_packing.h"
#include "inventory/pod_requests.h"

namespace scalegate::capacity {

Capacity MeasureCapacity(const CapacityInput& input) {
  Capacity capacity;
  for (const Demand& demand : input.demands) {
    for (Usage* usage : {&capacity.namespaces[demand.key.ns], &capacity.cluster}) {
      inventory::AddScaled(usage->now, demand.requests, demand.now);
      inventory::AddScaled(usage->at_maximum, demand.requests, demand.at_maximum);
    }
  }
  for (const inventory::Quota& quota : input.quotas) {
    inventory::Resources& limit = capacity.namespaces[quota.key.ns].limit;
    for (const auto& [name, hard] : quota.hard) {
      Quantity& tightest = limit.emplace(name, hard).first->second;
      tightest = std::min(tightest, hard);
    }
  }
  // Limits matter only where a quota has them.
  for (const Demand& demand : input.demands) {
    Usage& usage = capacity.namespaces[demand.key.ns];
    inventory::Resources limits = demand.limits;
    std::erase_if(limits, [&](const auto& each) { return !usage.limit.contains(each.first); });
    inventory::AddScaled(usage.now, limits, demand.now);
    inventory::AddScaled(usage.at_maximum, limits, demand.at_maximum);
  }
  capacity.nodes = input.machines.size();
  if (input.machines.empty()) return capacity;

  for (const Machine& machine : input.machines)
    inventory::AddScaled(capacity.cluster.limit, machine.node.allocatable, 1);
  for (const auto& request : capacity.cluster.at_maximum) {
    if (inventory::IsExtendedResource(request.first)) capacity.cluster.limit.try_emplace(request.first);
  }
  capacity.need = PackNodes(input);
  return capacity;
}

}  // namespace scalegate::capacity
