#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "admission/pipeline.h"
#include "cli/input/manifests.h"

// Takes objects through the server's pipeline, each as if it were being created.
namespace scalegate {

// It borrows the manifest.
struct Judgement {
  const Manifest* manifest;
  std::optional<Value> defaulted{};
  std::vector<Finding> findings{};

  // The object as it would be stored.
  const Value& stored() const { return defaulted ? *defaulted : manifest->object; }
  bool denied() const;
};

// Reads what the view could not vouch for.
using ReadAfresh = std::function<void(std::span<const Read> reads, ClusterView& view)>;

// One object of a judged kind. With `read_afresh` it comes from a cluster, and otherwise from a file.
Judgement Judge(const Manifest& manifest, const Settings& settings, const Inventory& inventory,
                const ReadAfresh& read_afresh = nullptr);

// The ScalingPolicies among the manifests.
PolicySet PoliciesAmong(std::span<const Manifest> manifests);

// One for each manifest of a judged kind, in order. The others are the cluster.
std::vector<Judgement> JudgeManifests(std::span<const Manifest> manifests, const ScalerCatalog& catalog);

}  // namespace scalegate
