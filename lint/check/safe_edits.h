#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "lint/check/checked_object.h"

// A rule offers the edit that removes its finding. These take back those that could do harm.
namespace scalegate::lint {

// Drops an edit that would weaken TLS or a ScalingPolicy, or would move a key out of its list item or into a
// block that is not there.
void DropHarmfulEdits(CheckedObject& checked);

using JudgeOnRelease = std::function<std::vector<Finding>(const Value& object, KedaRelease release)>;

// The findings are for `target`. Drops an edit that would break the object on the release that is `running`
// until then, or if that is unknown, on any earlier one that runs the object. The finding's fix says so.
void DropEditsAheadOfRelease(CheckedObject& checked, KedaRelease target, std::optional<KedaRelease> running,
                             const JudgeOnRelease& judge);

}  // namespace scalegate::lint
