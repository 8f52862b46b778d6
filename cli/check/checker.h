#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "admission/pipeline.h"
#include "cli/input/manifests.h"

// Takes objects through the server's pipeline, each as if it were being created.
namespace scalegate::cli {

// It borrows the manifest.
struct CheckedObject {
  const Manifest* manifest;
  std::optional<Value> defaulted{};
  std::vector<Finding> findings{};

  // The object as it would be stored.
  const Value& stored() const { return defaulted ? *defaulted : manifest->object; }
  bool denied() const;
};

// Reads from the API server what the inventory may lack.
using ReadLive = std::function<void(std::span<const inventory::Read> reads, inventory::ClusterView& view)>;

// One object of a judged kind. With `read_live` it comes from a cluster, and otherwise from a file.
CheckedObject CheckObject(const Manifest& manifest, const admission::Settings& settings,
                          const inventory::Inventory& inventory, const ReadLive& read_live = nullptr);

// The ScalingPolicies among the manifests.
policy::PolicySet PoliciesAmong(std::span<const Manifest> manifests);

// One for each manifest of a judged kind, in order. The others are the cluster.
std::vector<CheckedObject> CheckManifests(std::span<const Manifest> manifests,
                                          const triggers::ScalerCatalog& catalog);

}  // namespace scalegate::cli
