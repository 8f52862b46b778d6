#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lint/check/checked_object.h"
#include "lint/fix/splice.h"
#include "report/results.h"

// Takes an object's findings to the place in its file that their edits change.
namespace scalegate::lint {

// For each finding, what its edit alone would change. Empty if it has none, or it cannot be made.
std::vector<std::vector<report::Replacement>> FindReplacements(const CheckedObject& checked);

struct ObjectFix {
  Splice splice;  // In the text of the manifest's source.
  int64_t edits;
};

// Makes the edits that do not depend on one another. The others wait until the object is checked again.
std::optional<ObjectFix> FixObject(const CheckedObject& checked);

}  // namespace scalegate::lint
