#pragma once

#include "validation/rule_set.h"

namespace scalegate::validation {

// Warnings that a scaler's pods will not all be placed.
extern const RuleSet kCapacityRules;

}  // namespace scalegate::validation
