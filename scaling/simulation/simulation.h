#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/result.h"
#include "scaling/simulation/scenario.h"

// Steps the controllers over a scenario. KEDA polls from second 0, and the HPA first syncs at 15 s.
namespace scalegate::scaling {

inline constexpr Seconds kDefaultJobDuration = 100;

struct Change {
  Seconds at = 0;
  int64_t replicas = 0;  // For a ScaledJob, the unfinished Jobs.
  int64_t created = 0;   // Jobs so far.
  Reason reason{};
  const Origin* waited_for = nullptr;  // The window or rate that held the count until now.
};

struct Summary {
  int64_t peak = 0;
  double replica_hours = 0;
  int64_t changes = 0;
  Seconds at_maximum = 0;
  std::optional<double> peak_backlog{};
};

struct Simulation {
  std::shared_ptr<const Autoscaler> scaler{};  // Reasons point into it.
  Scenario scenario{};
  Seconds span = 0;
  std::vector<Change> timeline{};  // The first is the start. A second may have several.
  std::vector<Series> readings{};  // For each trigger.
  Reason last_reason{};            // Why the count is what it is at the end.
  Summary summary{};

  int64_t ReplicasAt(Seconds time) const;
};

// With the scenario's targets and partitions. An error if a target stays unknown.
Result<Autoscaler> Complete(Autoscaler scaler, const Scenario& scenario);

// An error if the scenario does not fit the scaler.
Result<Simulation> Simulate(const Autoscaler& scaler, const Scenario& scenario);

// The count without load.
int64_t RestingReplicas(const Autoscaler& scaler);

}  // namespace scalegate::scaling
