#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "inventory/summaries.h"

namespace scalegate::inventory {

// What the other objects of a namespace add to its sum, as one scaler sees them.
struct RestOfNamespace {
  int64_t other_workloads = 0;
  int64_t same_workload = 0;  // The highest ceiling among the other objects that scale its workload.
  bool is_stored = false;     // A version of the scaler itself was left out.
};

// An indexed store of summaries: the watch cache's content, or the manifests given to `check`.
// Thread-safe. Summaries are kept packed and returned as copies. No look-up grows with the size of a
// namespace.
class Inventory {
 public:
  // A cluster's objects are abridged where they are too large: see abridge.h. Manifests stay whole.
  enum class Size : uint8_t { kWhole, kBounded };

  explicit Inventory(Size size);
  Inventory() : Inventory(Size::kWhole) {}
  ~Inventory();

  void Put(const Summary& whole);
  // Summarises the object, or erases its key if it has no summary and no ceiling. A CRD gives its kinds.
  void Put(const ObjectKey& key, const Value& object);
  void Erase(const ObjectKey& key);

  // For a relist: take a mark, put what the list holds, then erase what has not been put since the mark.
  uint64_t Mark();
  void EraseOlder(std::string_view group, std::string_view kind, uint64_t mark);

  std::optional<Summary> Get(const ObjectKey& key) const;
  size_t size() const;

  // Visitors return false to stop, and must not call back into the inventory.
  using Visitor = std::function<bool(Summary&&)>;
  void VisitScalersOf(const ObjectKey& workload, const Visitor& visit) const;
  // ScaledObjects that give their HPA this name explicitly.
  void VisitScalersNamingHpa(std::string_view ns, std::string_view hpa_name, const Visitor& visit) const;
  void VisitScalersUsing(const ObjectKey& authentication, const Visitor& visit) const;
  void VisitVerticalScalersOf(const ObjectKey& workload, const Visitor& visit) const;
  // PodDisruptionBudgets whose selector has at least these labels, which must not be none.
  void VisitDisruptionBudgets(std::string_view ns, const Labels& selector, const Visitor& visit) const;
  // See RoutingRule::Matches.
  void VisitRoutesMatching(uint64_t match, const Visitor& visit) const;
  // For LimitRange and ResourceQuota.
  void VisitInNamespace(std::string_view kind, std::string_view ns, const Visitor& visit) const;
  void VisitNodes(const Labels& selector, const Visitor& visit) const;

  // At most `limit` of the workloads whose selector is exactly this.
  std::vector<ObjectKey> WorkloadsWithSelector(std::string_view ns, const Labels& selector,
                                               size_t limit) const;

  // The sum over the namespace's workloads of the highest ceiling among each one's scalers.
  int64_t NamespaceReplicas(std::string_view ns) const;
  // The same, apart from the object with this scaler's key.
  RestOfNamespace SumWithout(const Scaler& scaler) const;

 private:
  class Store;
  const Size size_;
  std::unique_ptr<Store> store_;
};

}  // namespace scalegate::inventory
