#pragma once

#include "validation/rule_set.h"

namespace scalegate::validation {

// audit/diagnosis applies these. A status describes the spec before a write, so admission must not judge it.
extern const RuleSet kStatusRules;

extern const Rule kKedaNotReady;
extern const Rule kKedaOnFallback;
extern const Rule kScalerNotReconciled;
extern const Rule kHpaMetricUnavailable;
extern const Rule kHpaSharesPods;
extern const Rule kHpaCannotScale;
extern const Rule kMetricsApiUnavailable;

}  // namespace scalegate::validation
