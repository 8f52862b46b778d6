#pragma once

#include <string_view>
#include <vector>

#include "resources/finding.h"

namespace scalegate {

// Turns a denial into a warning that says why.
void Downgrade(Finding& finding, std::string_view reason);

// Only new faults deny an update, so a broken object can always be paused, or mended step by step. A fault is
// kept if the old object had one of the same rule with the same values, wherever it now stands in a list.
void DowngradeKeptFaults(const std::vector<Finding>& old_findings, const Value& old_object,
                         const Value& object, std::vector<Finding>& findings);

}  // namespace scalegate
