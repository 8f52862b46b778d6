#pragma once

#include <cstdint>
#include <optional>

namespace scalegate::defaults {

// What the policies that match an object would have filled in.
struct CentralDefaults {
  std::optional<int64_t> max_replicas{};
  std::optional<int64_t> polling_interval{};
  std::optional<int64_t> cooldown_period{};
  // The highest maximum that no cap or budget would deny by itself. No default is to exceed it.
  std::optional<int64_t> replica_cap{};
};

}  // namespace scalegate::defaults
