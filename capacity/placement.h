#pragma once

#include "document/value.h"
#include "inventory/summaries.h"

// Which nodes a pod may run on, whatever room they have.
namespace scalegate::capacity {

struct Machine {
  inventory::Node node;
  Value taints;
};

// The fields of a pod's spec that choose its nodes: nodeSelector, required node affinity and tolerations.
Value ReadPlacement(const Value& pod_spec);

bool CanSchedule(const Machine& machine, const Value& placement);

}  // namespace scalegate::capacity
