#pragma once

#include "validation/rule_set.h"

namespace scalegate::triggers {

// Everything under spec.triggers of a ScaledObject or a ScaledJob.
extern const validation::RuleSet kTriggerRules;

// A ScaledObject's spec.advanced.scalingModifiers.
extern const validation::RuleSet kModifierRules;

}  // namespace scalegate::triggers
