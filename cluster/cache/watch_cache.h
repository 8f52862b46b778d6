#pragma once

#include <atomic>
#include <chrono>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "cluster/cache/policy_store.h"
#include "cluster/cache/reflector.h"
#include "inventory/inventory.h"

namespace scalegate::cluster {

// The longest that a replica may go without proof that its scalers and policies are current, and stay ready.
inline constexpr std::chrono::seconds kMaxCacheLag{120};

// Summaries of all watched kinds, kept current. Used on the API's thread, except where it says otherwise.
class WatchCache {
 public:
  WatchCache(Api& api, telemetry::Metrics& metrics);
  ~WatchCache();

  // Returns when the program stops.
  awaitable<void> Run(PolicyStore::Listener on_policies);

  // A resourceVersion of the key's kind at which the object did not count as a scaler. Empty if none is
  // known.
  std::string VersionWithout(const ObjectKey& key) const;

  // These are thread-safe.
  const inventory::Inventory& inventory() const { return inventory_; }
  bool ready() const { return api_.Now() < ready_until_.load(); }
  std::string WhyNotReady() const;

 private:
  void UpdateReadiness();
  awaitable<void> ExportMetrics();

  Api& api_;
  telemetry::Metrics& metrics_;
  inventory::Inventory inventory_{inventory::Inventory::Size::kBounded};
  PolicyStore policies_;
  std::vector<std::unique_ptr<ObjectStore>> stores_;
  std::list<Reflector> reflectors_;

  std::atomic<Deadline> ready_until_ = Deadline::min();
  mutable std::mutex mutex_;
  std::string why_not_ready_ =
      "the cache has not been started";  // Guarded by mutex_. The reason, if not ready.
};

}  // namespace scalegate::cluster
