#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "document/value.h"
#include "scaling/simulation/scenario.h"

namespace scalegate::lint {

struct PrometheusAccess {
  std::string url;
  std::string token_file{};
  std::string ca_file{};
};

struct History {
  scaling::Series load{};
  std::vector<std::string> warnings{};  // Each follows the trigger's name in a sentence.
};

// What KEDA would have read for a prometheus trigger with this metadata. Only `access.url` is contacted,
// never the trigger's own address. An error if the query is refused.
Result<History> FetchHistory(const PrometheusAccess& access, const Value& metadata, scaling::Seconds start,
                             scaling::Seconds span);

}  // namespace scalegate::lint
