#pragma once

#include "base/result.h"
#include "cluster/client/api.h"
#include "cluster/client/detected_keda.h"

namespace scalegate::cluster {

// Reads the version label of KEDA's CRD, or else tells the release from the CRDs' schemas. If they are absent
// or may not be read, the release is unknown. It is an error only if the API server does not say.
awaitable<Result<DetectedKeda>> DetectKeda(Api& api, Deadline deadline);

}  // namespace scalegate::cluster
