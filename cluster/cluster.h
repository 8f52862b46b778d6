#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "cluster/claims/claim_types.h"
#include "cluster/client/api_types.h"
#include "cluster/client/async.h"
#include "cluster/client/kubeconfig.h"
#include "inventory/cluster_view.h"
#include "inventory/inventory.h"
#include "telemetry/metrics.h"

namespace scalegate::cluster {

// The server's link to its cluster: the watch cache, live reads and claims. Thread-safe. It works on a thread
// of its own, where the listener runs too.
class Cluster {
 public:
  // Receives all ScalingPolicies: first before the cluster is ready, then whenever one changes.
  using PolicyListener = std::function<void(std::span<const Value>)>;

  // `ns` holds the claims. Loads the credentials, but does not connect yet. `metrics` must outlive it.
  static Result<std::unique_ptr<Cluster>> Create(const Config& config, std::string ns,
                                                 telemetry::Metrics& metrics);
  ~Cluster();

  // Begins to check permissions, to list and watch, and to sweep claims. Returns at once. Call it once.
  void Start(PolicyListener on_policies);
  // Fails what is under way, and all later reads and claims. The listener is not called after it returns.
  void Stop();

  // Whether the cache is filled and has not fallen behind. Costs a look at the clock.
  bool ready() const;
  // One line for the readiness probe. Empty if ready.
  std::string WhyNotReady() const;

  const inventory::Inventory& inventory() const;

  // Each ends by the deadline, and resumes on its caller's executor.
  awaitable<void> ReadLive(std::vector<inventory::Read> reads, inventory::ClusterView& view,
                           Deadline deadline);
  awaitable<ClaimOutcome> Claim(ClaimRequest request, Deadline deadline);

 private:
  struct State;
  explicit Cluster(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace scalegate::cluster
