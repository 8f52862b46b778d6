#pragma once

#include <vector>

#include "cli/check/checker.h"

namespace scalegate::cli {

// It borrows the finding.
struct PlacedFinding {
  const Finding& finding;
  // Where its field is written, or else the nearest field around it that is. Line 0 for a cluster's object.
  Position position;
};

// In the order of the object's findings.
std::vector<PlacedFinding> PlaceFindings(const CheckedObject& checked);

}  // namespace scalegate::cli
