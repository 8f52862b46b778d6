#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cluster/claims/claim_lease.h"
#include "cluster/claims/claim_types.h"
#include "cluster/claims/lease_store.h"
#include "cluster/client/api.h"
#include "telemetry/metrics.h"

namespace scalegate::cluster {

// Grants each workload to one scaler across all replicas, through a Lease that only one of them can write at
// a time. A granted claim is never released: a contender asks the API server what became of the holder. Used
// on the API's thread.
class Claims {
 public:
  // `ns` holds the Leases.
  Claims(Api& api, std::string ns, telemetry::Metrics& metrics);

  // `absent_at` is a resourceVersion of the scaler's kind at which it did not exist, if the caller knows one.
  awaitable<ClaimOutcome> Take(ClaimRequest request, std::string absent_at, Deadline deadline);

  // Deletes the Leases that every ready cache has caught up with.
  awaitable<void> Sweep();
  // Returns when the program stops.
  awaitable<void> KeepSweeping();

 private:
  // An outcome that ends the attempt, or nothing if it may continue.
  using EarlyOutcome = std::optional<ClaimOutcome>;

  awaitable<ClaimOutcome> Acquire(Claimant& self, Deadline deadline);
  awaitable<EarlyOutcome> CheckIfAlreadyStored(Claimant& self, Deadline deadline);
  // Looks for a claimant that conflicts with `self`, and drops those that no longer matter.
  awaitable<EarlyOutcome> CheckClaimants(std::vector<Claimant>& claimants, Claimant& self, Deadline deadline);
  awaitable<EarlyOutcome> CheckRival(Claimant& rival, const Claimant& self, Deadline deadline);

  Api& api_;
  const LeaseStore leases_;
  telemetry::Metrics& metrics_;
  telemetry::Counter& swept_;
};

}  // namespace scalegate::cluster
