#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "inventory/summaries.h"
#include "resources/subject.h"

// How a scaler scales, in the same terms for every kind. Results borrow the subject's document.
namespace scalegate::inventory {

struct TriggerType {
  std::string_view name;
  Field field;            // Where it is written, or what implies it.
  bool on_route = false;  // It scales on an InterceptorRoute, so it counts as "http" too.
};

// An HTTPScaledObject has the type "http". An HPA's metrics are "cpu", "memory", "pods", "object" or
// "external".
std::vector<TriggerType> TriggerTypes(const Subject& subject);

// The field whose content decides TriggerTypes.
Field TriggerList(const Subject& subject);

struct PollingInterval {
  int64_t seconds;
  Field field;
};

// With KEDA's implicit value, if the scaler can reach zero. Absent where the user has no say in it.
std::optional<PollingInterval> FindPollingInterval(const Subject& subject);

// As SummarizeScaler, but an HPA that opts out of KEDA's ownership check counts too: it still starts pods.
std::optional<Scaler> CountedScaler(const Subject& subject);

// What a ScaledJob runs, as if it were a workload.
Workload JobWorkload(const Subject& scaled_job);

// More than one only for a ScaledJob with parallelism.
int64_t PodsPerReplica(const Subject& subject);

}  // namespace scalegate::inventory
