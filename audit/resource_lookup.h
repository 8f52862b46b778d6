#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "cluster/client/blocking_client.h"

namespace scalegate::audit {

struct Resource {
  std::string api_version;
  std::string kind;
  std::string plural;
};

// The kind of workload or scaler that kubectl would take `name` for: `deploy`, `ScaledObject` or
// `rollouts.argoproj.io`. Only kinds that scalegate does not know cost requests.
Result<Resource> FindResource(cluster::BlockingClient& client, std::string_view name);

}  // namespace scalegate::audit
