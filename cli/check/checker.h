#pragma once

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

// One for each manifest of a judged kind, in order. The others are the cluster.
std::vector<CheckedObject> CheckManifests(std::span<const Manifest> manifests,
                                          const triggers::ScalerCatalog& catalog,
                                          KedaRelease keda = kDefaultRelease);

}  // namespace scalegate::cli
