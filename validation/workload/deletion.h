#pragma once

#include "validation/rule_set.h"

namespace scalegate::validation {

extern const Rule kDeletesAdoptedHpa;
// It has no `check`, which is for objects that are written.
extern const RuleSet kDeletionRules;

// For a ScaledObject that is about to be deleted together with what it owns.
void CheckDeletion(const Subject& scaled_object, inventory::ClusterView& cluster, Report& report);

}  // namespace scalegate::validation
