#pragma once

#include "validation/rule_set.h"
#include "validation/schema/shape.h"

namespace scalegate::validation {

extern const Rule kUnknownField;
extern const Rule kMissingField;
extern const Rule kSchemaViolation;

// Reports wrong types, and offline, the three rules above too. Limits that differ between releases
// are always checked.
void CheckShape(const RuleInput& input, const Shape& shape, Report& report);

// "a string", "a list" and so on.
std::string_view Describe(Shape::Type type);

}  // namespace scalegate::validation
