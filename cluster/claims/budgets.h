#pragma once

#include <deque>
#include <map>
#include <string>

#include "cluster/claims/lease_store.h"
#include "inventory/inventory.h"
#include "telemetry/metrics.h"

namespace scalegate::cluster {

// Keeps the sum of a namespace's ceilings within its budget across all replicas. The namespace's Lease holds
// an upper bound on the sum, which each write raises. Only when that would pass the budget are the scalers
// counted live. Used on the API's thread.
class Budgets {
 public:
  // `ns` holds the Leases. `cache` must be current whenever Reserve is called.
  Budgets(Api& api, std::string ns, const inventory::Inventory& cache, telemetry::Metrics& metrics);

  // `absent_at` is as for Claims::Take.
  awaitable<ClaimOutcome> Reserve(BudgetRequest request, std::string absent_at, Deadline deadline);
  // For a write that has been refused since. `time` is that of its outcome.
  void Release(const Executor& executor, ClaimRequest request, WallTime time) const;

 private:
  awaitable<ClaimOutcome> Acquire(const BudgetRequest& request, Claimant& self, Deadline deadline);
  // Sets the record's total to the exact sum with the request, and drops the claimants that are settled.
  // Grants the request if it fits.
  awaitable<ClaimOutcome> Recount(ClaimRecord& record, const BudgetRequest& request, Deadline deadline);

  Api& api_;
  const LeaseStore leases_;
  const inventory::Inventory& cache_;
  telemetry::Metrics& metrics_;
  // By namespace, a turn for each request under way. They would only make each other's writes conflict.
  std::map<std::string, std::deque<Event>> turns_;
};

}  // namespace scalegate::cluster
