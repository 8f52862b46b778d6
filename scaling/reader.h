#pragma once

#include <functional>
#include <optional>

#include "base/result.h"
#include "inventory/summaries.h"
#include "resources/subject.h"
#include "scaling/autoscaler.h"

namespace scalegate::scaling {

// What the scaler catalog knows of a trigger other than cpu, memory and cron.
struct Thresholds {
  Setting<double> target{};  // Zero if the manifest does not tell.
  Setting<double> activation{};
  std::optional<TargetType> fixed_type{};
};

struct ReaderContext {
  KedaRelease release = kDefaultRelease;
  // See validation/triggers/catalog/thresholds.h. Without it, no trigger's target is known.
  std::function<Thresholds(const Subject& owner, const Field& trigger)> thresholds{};
  // The InterceptorRoute or HTTPScaledObject that a trigger names, or null. Optional.
  std::function<const Value*(const ObjectKey& key)> find_route{};
  const inventory::PodTemplate* pod = nullptr;  // For requests. Optional.
};

// For a ScaledObject, a ScaledJob, an HPA, an HTTPScaledObject or a keda Function. The result borrows
// nothing. An error says what the model cannot follow. Any document is safe, but only a valid one gives a
// true model.
Result<Autoscaler> ReadAutoscaler(const Subject& subject, const ReaderContext& context);

}  // namespace scalegate::scaling
