#pragma once

#include "validation/rule_set.h"

// Rules on the HTTP add-on's kinds: HTTPScaledObject, and its successor InterceptorRoute.
namespace scalegate::validation {

extern const RuleSet kHttpMetricRules;
extern const RuleSet kHttpRoutingRules;
extern const RuleSet kHttpBackendRules;
extern const RuleSet kHttpTriggerRules;

}  // namespace scalegate::validation
