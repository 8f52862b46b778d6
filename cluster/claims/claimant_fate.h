#pragma once

#include "cluster/claims/claim_lease.h"
#include "cluster/client/api.h"

// What became of a write that was allowed.
namespace scalegate::cluster {

inline bool IsCreate(const ClaimRequest& request) { return request.replaced_version.empty(); }

// Whether the write has landed or never can. `metadata` is that of the object stored under its name, or null.
bool IsSettled(const Claimant& claimant, const Value& metadata);

// Whether a create was stored, even if the object has been deleted since. False if that cannot be told.
awaitable<bool> WasEverStored(Api& api, const Claimant& claimant, Deadline deadline);

}  // namespace scalegate::cluster
