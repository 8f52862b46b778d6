#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/timestamp.h"
#include "cluster/claims/claim_types.h"
#include "cluster/client/api_types.h"
#include "document/value.h"

// A claim as it is stored. Replicas of different versions read each other's, so the format must stay
// compatible.
namespace scalegate::cluster {

// The API server gives up on a write after 34 s. The extra second is for clocks that differ.
inline constexpr std::chrono::seconds kWriteWindow{35};
// Beyond the write window and the longest lag of a ready cache, with minutes to spare.
inline constexpr std::chrono::seconds kClaimRetention{300};

inline constexpr std::string_view kClaimLabel = "scalegate.dev/claim";

// With the bound on each claimant's size, these keep a Lease within the 256 KiB that annotations may take.
inline constexpr size_t kMaxBudgetClaimants = 200;
inline constexpr size_t kMaxWorkloadClaimants = 100;

// One allowed write. A Lease holds several when they are a chain, or a scaler and its replacement.
struct Claimant : ClaimRequest {
  WallTime time{};
  // For a create: a resourceVersion from before it. A watch from there shows whether it was ever stored.
  std::string absent_at{};
};

// The content of one Lease.
struct ClaimRecord {
  ObjectKey subject;  // A workload, or what BudgetKey gives.
  std::vector<Claimant> claimants{};
  int64_t total = 0;  // For a budget: the namespace's sum is at most this, with all claimants stored.
  // False if the total is an earlier release's, which leaves some objects out of the sum.
  bool total_is_complete = true;
  WallTime renewed{};
  std::string version{};  // Of the Lease that it was read from. Empty if there was none.
};

ObjectKey BudgetKey(std::string_view ns);
ResourcePath LeasePath(std::string_view ns, std::string_view name = "");
std::string LeaseName(const ObjectKey& subject);

// The last claimant is shown as the holder. Fails if the Lease would be too large, or could not be read back.
Result<Value> MakeLease(const ClaimRecord& record);
// Nothing if the Lease is not in this format.
std::optional<ClaimRecord> ReadLease(const Value& lease, const ObjectKey& subject);
// When it was last claimed, or else created.
WallTime LastClaimed(const Value& lease);

}  // namespace scalegate::cluster
