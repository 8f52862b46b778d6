#pragma once

#include <optional>

#include "inventory/summaries.h"

// Reads what else, besides a scaler, has a say in a workload's pods.
namespace scalegate::inventory {

ReplicasSource FindReplicasSource(const Value& workload);
std::optional<Controller> FindController(const Value& object);
DisruptionBudget SummarizeDisruptionBudget(const ObjectKey& key, const Value& spec);
VerticalScaler SummarizeVerticalScaler(const ObjectKey& key, const Value& spec);

}  // namespace scalegate::inventory
