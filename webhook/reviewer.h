#pragma once

#include <mutex>
#include <span>

#include "admission/pipeline.h"
#include "cluster/client/api_types.h"
#include "cluster/client/async.h"
#include "cluster/client/detected_keda.h"
#include "cluster/client/memory_pool.h"
#include "inventory/cluster_view.h"
#include "inventory/inventory.h"
#include "policy/policy_set.h"
#include "telemetry/metrics.h"

namespace scalegate::cluster {
class Cluster;
}

namespace scalegate::webhook {

using cluster::awaitable;

// Takes requests through the pipeline: evaluate, read live, evaluate again, claim. Evaluation runs on the
// caller's executor, and most reviews never wait. Thread-safe. Everything that it is given must outlive it.
class Reviewer {
 public:
  // `cluster` is null for a standalone server, which skips the rules that need one.
  Reviewer(const triggers::ScalerCatalog& catalog, bool warn_only, cluster::Cluster* cluster,
           telemetry::Metrics& metrics);

  // Compiles the ScalingPolicies for the reviews that start from now on, and reports those that are invalid.
  void SetPolicies(std::span<const Value> objects);
  // Sets the release for the reviews that start from now on, and logs and exports it.
  void SetKeda(const cluster::DetectedKeda& keda);

  // None waits beyond `deadline`.
  awaitable<admission::Mutation> Mutate(const admission::Request& request, cluster::Deadline deadline) const;
  awaitable<admission::Verdict> Validate(const admission::Request& request, cluster::Deadline deadline) const;
  awaitable<admission::Verdict> AssessImpact(const admission::Request& request,
                                             cluster::Deadline deadline) const;

 private:
  class Review;

  policy::PolicySet policies() const;
  KedaVersion keda() const;

  const triggers::ScalerCatalog& catalog_;
  const bool warn_only_;
  cluster::Cluster* const cluster_;
  const inventory::Inventory no_objects_;
  telemetry::Metrics& metrics_;
  telemetry::Gauge& active_policies_;
  telemetry::Gauge& invalid_policies_;

  mutable cluster::MemoryPool read_memory_;

  mutable std::mutex mutex_;
  // Guarded by mutex_.
  policy::PolicySet policies_;
  KedaVersion keda_;
  telemetry::Gauge* keda_series_ = nullptr;
};

}  // namespace scalegate::webhook
