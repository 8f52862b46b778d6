#pragma once

#include "validation/rule_set.h"
#include "validation/triggers/catalog/scaler_spec.h"

namespace scalegate::triggers {

extern const Rule kUnknownScaler;

// The scaler that a trigger's `type` names. Null, with a finding, if this release has none.
const ScalerSpec* FindScaler(const validation::RuleInput& input, const Field& type, Report& report);

}  // namespace scalegate::triggers
