#pragma once

#include "resources/subject.h"

namespace scalegate::validation {

// Whether `block`, a map of the subject's, has a field that no known release has. A newer release may take
// that field in place of those that a rule misses, so the rule must not deny.
bool HoldsUnknownField(const Subject& subject, const Field& block);

}  // namespace scalegate::validation
