#pragma once

#include "validation/rule_set.h"

// Warnings about what else acts on a scaler's workload.
namespace scalegate::validation {

extern const Rule kReplicasPinned;

extern const RuleSet kReplicaOwnerRules;
extern const RuleSet kPodOwnerRules;

}  // namespace scalegate::validation
