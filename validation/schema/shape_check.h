#pragma once

#include "resources/finding.h"
#include "validation/schema/shape.h"

namespace scalegate::validation {

extern const Rule kUnknownField;
extern const Rule kMissingField;
extern const Rule kSchemaViolation;

// Reports wrong types, and when `offline`, the three rules above too.
void CheckShape(const Field& root, const Shape& shape, bool offline, Report& report);

}  // namespace scalegate::validation
