#pragma once

#include "validation/rule_set.h"

namespace scalegate {

// Everything under spec.triggers of a ScaledObject or a ScaledJob.
extern const RuleSet kTriggerRules;

// A ScaledObject's spec.advanced.scalingModifiers.
extern const RuleSet kModifierRules;

}  // namespace scalegate
