#pragma once

#include <optional>
#include <string_view>

#include "admission/pipeline.h"
#include "policy/policy_set.h"

// What a server adds to a verdict: simultaneous requests all pass a cache, so it claims the workload and a
// part of the namespace's budget; and a read or a claim that fails is no denial.
namespace scalegate::admission {

struct BudgetClaim {
  inventory::Scaler scaler;
  policy::Budget budget;
  int64_t increase;  // The most that the write adds to the namespace's sum.
};

// Nothing unless the request is real, and could add to a sum that a policy enforces.
std::optional<BudgetClaim> FindBudgetClaim(const Request& request, const Settings& settings,
                                           inventory::ClusterView& cluster);
// Adds the finding that the write would bring the sum to `total`.
void RefuseBudget(const Request& request, const Settings& settings, const BudgetClaim& claim, int64_t total,
                  Verdict& verdict);

struct ClaimRefusal {
  const ObjectKey* holder = nullptr;  // The scaler that has the workload, if it is stored.
  std::string_view cause{};           // Otherwise.
  bool failed = false;                // Nobody is known to have it.
};

// Adds a finding, or sets the verdict's failure. A policy that relaxes one-scaler-per-workload does so here
// too.
void RefuseClaim(const Request& request, const Settings& settings, inventory::ClusterView& cluster,
                 const ClaimRefusal& refusal, Verdict& verdict);

// Whether the verdict's failure gets the reply 429. Otherwise the object is let in with a warning.
bool MustRetry(const Verdict& verdict, Kind kind, bool warn_only);

// Once the reads are over: sets the failure if the result needed one that failed.
void NoteFailedReads(const Request& request, const Settings& settings, inventory::ClusterView& cluster,
                     Mutation& mutation);
void NoteFailedReads(const Request& request, inventory::ClusterView& cluster, Verdict& verdict);

}  // namespace scalegate::admission
