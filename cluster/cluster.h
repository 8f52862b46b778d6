#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "cluster/callers.h"
#include "cluster/claims/claim_types.h"
#include "cluster/client/api_types.h"
#include "cluster/client/async.h"
#include "cluster/client/detected_keda.h"
#include "cluster/client/kubeconfig.h"
#include "cluster/client/memory_pool.h"
#include "inventory/cluster_view.h"
#include "inventory/inventory.h"
#include "telemetry/metrics.h"

namespace scalegate::cluster {

// The server's link to its cluster: the watch cache, live reads and claims. Thread-safe. It works on a thread
// of its own.
class Cluster {
 public:
  // Each is called before the cluster is ready, and then at each change.
  struct Listeners {
    std::function<void(std::span<const Value>)> on_policies;  // Receives all, and may be slow.
    std::function<void(const DetectedKeda&)> on_keda{};       // Without it, KEDA's release is not looked for.
  };

  // `ns` holds the claims. Loads the credentials, but does not connect yet. `metrics` must outlive it.
  // Identify needs `trusted_namespaces`.
  static Result<std::unique_ptr<Cluster>> Create(const Config& config, std::string ns,
                                                 telemetry::Metrics& metrics,
                                                 std::vector<std::string> trusted_namespaces = {});
  ~Cluster();

  // Begins to check permissions, to list and watch, and to sweep claims. Returns at once. Call it once.
  void Start(Listeners listeners);
  // Fails what is under way, and all later reads and claims. No listener is called after it returns.
  void Stop();

  // Whether KEDA's release has been looked for, and the cache is filled and has not fallen behind.
  bool ready() const;
  // One line for the readiness probe. Empty if ready.
  std::string WhyNotReady() const;

  const inventory::Inventory& inventory() const;

  // See Callers. It resumes on its caller's executor.
  awaitable<Caller> Identify(std::string address);
  // Each ends by the deadline, and resumes on its caller's executor.
  awaitable<void> ReadLive(std::vector<inventory::Read> reads, inventory::ClusterView& view,
                           MemoryPool::Share& memory, Deadline deadline);
  awaitable<ClaimOutcome> Claim(ClaimRequest request, Deadline deadline);
  awaitable<ClaimOutcome> Reserve(BudgetRequest request, Deadline deadline);
  // Gives back, in the background, what Reserve granted at `time`.
  void Release(ClaimRequest request, WallTime time);

 private:
  struct State;
  explicit Cluster(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace scalegate::cluster
