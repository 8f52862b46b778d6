#pragma once

#include <optional>
#include <string>

#include "base/timestamp.h"
#include "inventory/summaries.h"
#include "resources/kinds.h"

namespace scalegate::cluster {

// A write that would make an object its target's scaler.
struct ClaimRequest {
  inventory::Scaler scaler{};
  std::string uid{};
  std::string replaced_version{};  // The old object's resourceVersion. Empty for a create.
};

// A write that would add to the sum of a namespace's ceilings.
struct BudgetRequest : ClaimRequest {
  int64_t budget = 0;
  int64_t increase = 0;  // At most this much.
};

struct ClaimOutcome {
  enum class Status {
    kGranted,
    kHeld,     // By a stored scaler. A budget is held by all of them together.
    kPending,  // By one that was allowed moments ago, and may yet be stored.
    kFailed,   // The claim could not be taken or read.
  };

  Status status = Status::kFailed;
  std::optional<ObjectKey> holder{};  // For a workload's kHeld and kPending.
  std::string cause{};                // For kPending and kFailed.
  int64_t total = 0;                  // For a budget's kHeld: the sum, if the write were stored.
  WallTime time{};                    // For a budget's kGranted: it identifies the reservation.
  // For kFailed: the cause may be how much tenants have written, and not an outage.
  bool is_overloaded = false;
};

inline constexpr ClaimOutcome::Status kClaimStatuses[] = {
    ClaimOutcome::Status::kGranted, ClaimOutcome::Status::kHeld, ClaimOutcome::Status::kPending,
    ClaimOutcome::Status::kFailed};

// As a metric's label.
inline std::string_view Name(ClaimOutcome::Status status) {
  constexpr std::string_view kNames[] = {"granted", "held", "pending", "failed"};
  return kNames[static_cast<size_t>(status)];
}

}  // namespace scalegate::cluster
