#pragma once

#include <string>

#include "cluster/client/api.h"
#include "telemetry/metrics.h"

namespace scalegate::cluster {

// Asks the API server about each permission that the cache, reads and claims need, and logs those that are
// missing, a line for each resource. It asks again until none is, or the program stops. `ns` holds the
// claims, and is logged too if it does not exist.
awaitable<void> ReportMissingPermissions(Api& api, std::string ns, bool looks_up_callers,
                                         telemetry::Metrics& metrics);

}  // namespace scalegate::cluster
