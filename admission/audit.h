#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "admission/pipeline.h"
#include "inventory/inventory.h"

namespace scalegate::admission {

// Whether the object says that it is KEDA's own HPA, or is being deleted. Unless that is false, it has no
// findings, and an audit does not count it.
bool ClaimsExemption(const ObjectKey& key, const Value& object);

// Judges objects as they are stored: no default is added, and no fault is excused for being old.
// It borrows what it is given. Not thread-safe.
class Auditor {
 public:
  // Reads from the API server what the inventory may lack.
  using ReadLive = std::function<void(std::span<const inventory::Read> reads, inventory::ClusterView& view)>;

  // `settings.keda` is what the cluster runs. Kinds that are discovered are added to `inventory`.
  Auditor(const Settings& settings, inventory::Inventory& inventory, ReadLive read_live)
      : settings_(settings), inventory_(inventory), read_live_(std::move(read_live)) {}

  // For both, the object must be of a judged kind.
  std::vector<Finding> Judge(const ObjectKey& key, const Value& object);
  // What an upgrade to `release` would add to those findings, or make stricter, and what it would change.
  std::vector<Finding> JudgeUpgrade(const ObjectKey& key, const Value& object, KedaRelease release);

 private:
  std::vector<Finding> Evaluate(const Request& request, KedaVersion keda, inventory::ClusterView& view);

  const Settings& settings_;
  inventory::Inventory& inventory_;
  ReadLive read_live_;
};

}  // namespace scalegate::admission
