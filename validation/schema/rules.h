#pragma once

#include "validation/rule_set.h"

namespace scalegate::validation {

// What the API server's schema would refuse or prune. Only kWrongType applies unless the input is offline.
extern const RuleSet kSchemaRules;

// Other rules read a value of the wrong type as absent, so what they say at or under its field is noise.
extern const Rule kWrongType;
extern const Rule kUnknownField;

}  // namespace scalegate::validation
