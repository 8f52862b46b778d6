#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cluster/client/blocking_client.h"
#include "report/policy_reports.h"

namespace scalegate::audit {

// Makes the cluster's reports of that API, in `ns` or everywhere, match `reports`: it creates, updates and
// deletes. It does nothing if the API is not installed. It goes on past a failure, and returns them all.
std::vector<Error> PublishReports(cluster::BlockingClient& client, const report::ReportApi& api,
                                  const std::string& ns, const report::PolicyReports& reports,
                                  int64_t unix_time);

}  // namespace scalegate::audit
