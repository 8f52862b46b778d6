#pragma once

#include <optional>
#include <string>

#include "inventory/summaries.h"
#include "resources/kinds.h"

namespace scalegate::cluster {

// A write that would make an object its target's scaler.
struct ClaimRequest {
  inventory::Scaler scaler{};
  std::string uid{};
  std::string replaced_version{};  // The old object's resourceVersion. Empty for a create.
};

struct ClaimOutcome {
  enum class Status {
    kGranted,
    kHeld,     // By a stored scaler.
    kPending,  // By one that was allowed moments ago, and may yet be stored.
    kFailed,   // The claim could not be taken or read.
  };

  Status status = Status::kFailed;
  std::optional<ObjectKey> holder{};  // For kHeld and kPending.
  std::string cause{};                // For kPending and kFailed.
};

}  // namespace scalegate::cluster
