#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inventory/summaries.h"
#include "resources/subject.h"

// How a scaler scales, in the same terms for every kind. Results borrow the subject's document.
namespace scalegate::inventory {

struct TriggerType {
  std::string_view name;
  Field field;  // Where it is written, or what implies it.
  bool names_route = false;
  bool asks_add_on = false;  // It asks the HTTP add-on about that route, so it counts as "http" too.
};

// An HTTPScaledObject has the type "http". An HPA's metrics are "cpu", "memory", "pods", "object" or
// "external". `http_scalers` are addresses of the HTTP add-on's scaler, besides its default one.
std::vector<TriggerType> TriggerTypes(const Subject& subject, std::span<const std::string> http_scalers);

// Whether the user is a service account of the HTTP add-on, in KEDA's namespace or in that of one of
// `http_scalers`.
bool IsHttpAddOnAccount(std::string_view username, std::span<const std::string> http_scalers);

// The field whose content decides TriggerTypes.
Field TriggerList(const Subject& subject);

struct PollingInterval {
  int64_t seconds;
  Field field;
};

// With KEDA's implicit value, if the scaler can reach zero. Absent where the user has no say in it.
std::optional<PollingInterval> FindPollingInterval(const Subject& subject);

// What a ScaledJob runs, as if it were a workload.
Workload JobWorkload(const Subject& scaled_job);

}  // namespace scalegate::inventory
