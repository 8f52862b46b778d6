#pragma once

#include "validation/rule_set.h"

namespace scalegate::policy {

// Judges a ScalingPolicy itself.
void CheckDefinition(const validation::RuleInput& input, Report& report);

}  // namespace scalegate::policy
