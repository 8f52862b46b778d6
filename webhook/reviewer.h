#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "admission/pipeline.h"
#include "admission/read_loop.h"
#include "cluster/claims/claim_types.h"
#include "cluster/client/api_types.h"
#include "inventory/cluster_view.h"
#include "inventory/inventory.h"
#include "policy/policy_set.h"
#include "telemetry/metrics.h"

namespace scalegate::cluster {
class Cluster;
}

namespace scalegate::webhook {

// What all reviews share. Thread-safe. Everything that it is given must outlive it.
class Reviewer {
 public:
  // `cluster` is null for a standalone server, which skips the rules that need one.
  Reviewer(const triggers::ScalerCatalog& catalog, bool warn_only, cluster::Cluster* cluster,
           telemetry::Metrics& metrics);

  // Compiles the ScalingPolicies for the reviews that start from now on, and reports those that are invalid.
  void SetPolicies(std::span<const Value> objects);

 private:
  friend class PendingReview;
  policy::PolicySet policies() const;

  const triggers::ScalerCatalog& catalog_;
  const bool warn_only_;
  cluster::Cluster* const cluster_;
  const inventory::Inventory no_objects_;
  telemetry::Gauge& active_policies_;
  telemetry::Gauge& invalid_policies_;

  mutable std::mutex mutex_;
  policy::PolicySet policies_;  // Guarded by mutex_.
};

// One request on its way through the pipeline: evaluate, read afresh, evaluate again, claim. Evaluation runs
// on the caller's thread, and most reviews are over after the first:
//
//   PendingReview review(reviewer, request, PendingReview::Phase::kValidate, deadline);
//   while (!review.Evaluate()) co_await <review.Wait(callback), resuming on the caller's executor>;
//   Reply(review.verdict());
//
// Not thread-safe. What the request borrows must outlive it.
class PendingReview {
 public:
  enum class Phase { kMutate, kValidate };

  // No wait lasts beyond `deadline`.
  PendingReview(const Reviewer& reviewer, const admission::Request& request, Phase phase,
                cluster::Deadline deadline);
  PendingReview(const PendingReview&) = delete;
  PendingReview& operator=(const PendingReview&) = delete;

  // True once the result is final. Otherwise call Wait, then this again.
  bool Evaluate();
  // Calls `done` once, usually on the cluster's thread. The review must be kept, and left alone, until then.
  void Wait(std::function<void()> done);

  admission::Mutation& mutation() { return mutation_; }
  admission::Verdict& verdict() { return verdict_; }

 private:
  void ApplyClaim(const cluster::ClaimOutcome& outcome);

  cluster::Cluster* const cluster_;
  const admission::Request request_;
  const Phase phase_;
  const cluster::Deadline deadline_;
  const policy::PolicySet policies_;
  const admission::Settings settings_;
  inventory::ClusterView view_;
  admission::ReadLoop loop_;
  admission::ReadLoop::Reads reads_;
  admission::Mutation mutation_;
  admission::Verdict verdict_;
  std::optional<cluster::ClaimOutcome> claim_;
};

}  // namespace scalegate::webhook
