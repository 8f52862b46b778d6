#pragma once

#include <vector>

#include "resources/finding.h"

namespace scalegate::validation {

// Leaves one finding where the schema and a rule report one mistake. A field of the wrong type looks absent
// to the rules, so there the schema's finding stays; elsewhere the rule's does, as it says more.
void DropRedundantFindings(std::vector<Finding>& findings);

}  // namespace scalegate::validation
