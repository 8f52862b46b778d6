#pragma once

#include <string>

#include "capacity/survey.h"
#include "cluster/client/blocking_client.h"
#include "cluster/client/snapshot.h"

namespace scalegate::audit {

// Adds the scalers, workloads, pods, quotas and nodes of `ns`, or with none of the whole cluster, to
// `survey`.
Result<cluster::Snapshot> SurveyCapacity(cluster::BlockingClient& client, const std::string& ns,
                                         capacity::CapacitySurvey& survey);

}  // namespace scalegate::audit
