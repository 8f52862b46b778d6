#pragma once

#include <vector>

#include "lint/check/checked_object.h"
#include "lint/fix/object_text.h"

namespace scalegate::report {

// It borrows the finding.
struct PlacedFinding {
  const Finding& finding;
  // Where its field is written, or else the nearest field around it that is. Line 0 for a cluster's object.
  Position position;
  // What `check --fix` would change for it. Empty if it would not.
  std::vector<lint::Replacement> replacements;
};

// In the order of the object's findings.
std::vector<PlacedFinding> PlaceFindings(const lint::CheckedObject& checked);

}  // namespace scalegate::report
