#pragma once

#include <optional>
#include <vector>

#include "audit/diagnosis/cause.h"

namespace scalegate::audit {

// What keeps the controllers from doing their work, going by their own conditions, the gravest first. Any one
// of the scalers is evidence enough for its own faults; events only add detail.
std::vector<Cause> FindFaults(const Evidence& evidence);

// Nothing unless the APIService is of a metrics API, and unavailable.
std::optional<Cause> FindOutage(const Value& api_service);

}  // namespace scalegate::audit
