#pragma once

#include <optional>
#include <string>

#include "base/result.h"
#include "cluster/claims/claim_lease.h"
#include "cluster/client/api.h"

namespace scalegate::cluster {

// The Leases in scalegate's namespace. Used on the API's thread.
class LeaseStore {
 public:
  LeaseStore(Api& api, std::string ns) : api_(api), ns_(std::move(ns)) {}

  const std::string& ns() const { return ns_; }

  // An absent Lease gives an empty record, as does one that is older than kClaimRetention.
  awaitable<Result<ClaimRecord>> Read(ObjectKey subject, Deadline deadline) const;

  // Writes the record with one more claimant, whose time it sets. False if the Lease has changed since it was
  // read. A write that fails may still land, so it is withdrawn, and `superseded` is put back.
  awaitable<Result<bool>> Add(ClaimRecord record, Claimant& claimant, std::vector<Claimant> superseded,
                              Deadline deadline) const;

  // Takes a claimant out of its Lease, in the background.
  void Withdraw(const Executor& executor, ObjectKey subject, Claimant claimant,
                std::vector<Claimant> superseded = {}) const;

 private:
  awaitable<ApiReply> Write(ClaimRecord& record, Deadline deadline) const;
  // It has its own copy of the store, which it may outlive.
  static awaitable<void> KeepWithdrawing(LeaseStore store, ObjectKey subject, Claimant claimant,
                                         std::vector<Claimant> superseded);

  Api& api_;
  const std::string ns_;
};

}  // namespace scalegate::cluster
