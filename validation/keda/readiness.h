#pragma once

#include "validation/rule_set.h"

namespace scalegate::validation {

// It has no `check`: a status describes the spec before a write, so admission must not judge it.
extern const RuleSet kReadinessRules;

// For an object as it is stored.
void CheckReadiness(const Subject& subject, Report& report);

}  // namespace scalegate::validation
