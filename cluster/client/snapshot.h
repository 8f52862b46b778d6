#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/result.h"
#include "cluster/client/blocking_client.h"
#include "inventory/inventory.h"
#include "resources/kinds.h"

namespace scalegate::cluster {

struct SnapshotOptions {
  std::string ns{};  // Empty for all. Cluster-scoped kinds are listed either way.
  // Called before each kind is listed, with a name such as `deployments.apps`.
  std::function<void(std::string_view resource)> on_resource{};
  // Receives every object of every kind, ScalingPolicies included, with its apiVersion and kind.
  std::function<void(const ObjectKey& key, Value object)> on_object{};
};

struct Snapshot {
  // What the user may not list, such as `nodes`. The inventory lacks those objects although they may exist.
  std::vector<std::string> forbidden{};
};

// Lists into `inventory` the kinds that the server watches. A kind that is not installed is empty.
Result<Snapshot> ListCluster(BlockingClient& client, const SnapshotOptions& options,
                             inventory::Inventory& inventory);

}  // namespace scalegate::cluster
