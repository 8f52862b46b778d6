#pragma once

#include <optional>

#include "defaults/central_defaults.h"
#include "inventory/cluster_view.h"
#include "resources/subject.h"

// Pure defaulting. It sees objects before their schema does, so it skips what has the wrong shape.
namespace scalegate::defaults {

struct Defaulted {
  std::optional<Value> object{};  // Absent if there was nothing to add or take back.
  // The container name depends on the target's pod template, which the view may hold a stale copy of.
  bool rests_on_target = false;
};

// Migrates legacy fields, fills in what is absent, and takes back defaults that no longer apply. `old` is
// null unless this is an update. `central` is given only to a new object, or to a Function with a new
// deployer.
Defaulted ApplyDefaults(const Subject& subject, const Subject* old, const CentralDefaults& central,
                        inventory::ClusterView& cluster);

// For an update that leaves the spec alone: replaces an injected container name that no longer fits.
Defaulted RepairContainerName(const Subject& subject, inventory::ClusterView& cluster);

}  // namespace scalegate::defaults
