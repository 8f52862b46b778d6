#pragma once

#include <functional>
#include <list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inventory/inventory.h"
#include "inventory/summaries.h"
#include "resources/subject.h"

namespace scalegate::inventory {

// Found, known to be absent, or neither: then the rule that asked says nothing.
template <typename T>
struct Lookup {
  const T* found = nullptr;  // Valid until the view is refreshed.
  bool absent = false;
};

// Something to read: an object, a kind (see ApiResourceKey), or, with an empty name, all objects of a kind in
// a namespace. Without a namespace too, it is those of the whole cluster.
struct Read {
  ObjectKey key;
  std::string api_version;
  bool wants_object = false;  // Not only its summary.
};

// What one review sees of the cluster: an inventory, overlaid with what was read live for this review.
// Rules never wait: the view notes what they looked up, and the caller reads that and evaluates again.
// Not thread-safe. The inventory must outlive it.
class ClusterView {
 public:
  enum class Coverage {
    kCluster,    // What the inventory lacks does not exist.
    kManifests,  // As kCluster, but a workload or a kind that it lacks may exist elsewhere.
    kNone,       // There is no cluster, so nothing is known to be absent.
  };

  ClusterView(const Inventory& inventory, Coverage coverage) : inventory_(inventory), coverage_(coverage) {}

  Coverage coverage() const { return coverage_; }

  Lookup<ApiResource> FindKind(const Target& target);
  // Unknown unless its kind is installed, namespaced and scalable.
  Lookup<Workload> FindWorkload(const Target& target);
  Lookup<Authentication> FindAuthentication(const ObjectKey& key);
  Lookup<Route> FindInterceptorRoute(std::string_view ns, std::string_view name);
  Lookup<Namespace> FindNamespace(std::string_view name);
  // Absent also if the object does not count as a scaler.
  Lookup<Scaler> FindScaler(const ObjectKey& key);
  // A whole object of a cached kind. The cache has only summaries, so it is unknown until it is read live.
  Lookup<Value> FindObject(const ObjectKey& key);
  // Nothing if they cannot be read.
  std::optional<std::vector<LimitRange>> LimitRanges(std::string_view ns);
  // Those that target the workload, in key order. Nothing if they cannot be read.
  std::optional<std::vector<VerticalScaler>> VerticalScalersOf(const ObjectKey& workload);

  // All in key order, and without `self`.
  std::vector<Scaler> OtherScalersOf(const ObjectKey& workload, const ObjectKey& self);
  // ScaledObjects whose HPA has this name, and an HPA of that name that is nobody's.
  std::vector<Scaler> OtherUsersOfHpaName(std::string_view hpa_name, const ObjectKey& self);

  // The server and the audit answer the rest from their inventory alone: only warnings rest on these, or
  // a claim confirms them.
  std::optional<Summary> FindCached(const ObjectKey& key);
  std::vector<LimitRange> CachedLimitRanges(std::string_view ns);
  std::vector<Quota> Quotas(std::string_view ns);
  // Those whose selector has at least the workload's, in key order.
  std::vector<DisruptionBudget> DisruptionBudgetsOf(const Workload& workload);
  // Workloads whose selector equals this one's or is a single label of its pods.
  std::vector<ObjectKey> OtherWorkloadsSelecting(const Workload& workload);
  // These are as in Inventory.
  void VisitScalersOf(const ObjectKey& workload, const Inventory::Visitor& visit);
  void VisitScalersUsing(const ObjectKey& authentication, const Inventory::Visitor& visit);
  void VisitRoutesMatching(uint64_t match, const Inventory::Visitor& visit);
  void VisitNodes(const Labels& selector, const Inventory::Visitor& visit);
  RestOfNamespace SumWithout(const Scaler& scaler);

  // The reads that are yet to be answered. For a cluster, that is what was looked up and not found, and with
  // `and_hits` also what was found. For manifests, it is everything.
  std::vector<Read> PendingReads(bool and_hits) const;
  // Answers a read with what the inventory holds now, for a caller whose inventory is the last word.
  // False if it holds only a placeholder.
  bool Confirm(const Read& read);
  // Records what the API server holds for a read: nothing if it is absent or has no summary.
  // `object` is the one object that was read, or null.
  void Refresh(const Read& read, std::vector<Summary> summaries, Value object = {});
  // Records that a read failed or was forbidden. What the inventory holds stands; what it lacks is unknown.
  void MarkUnreadable(const Read& read);
  // The same for a read whose answer there is no memory for.
  void MarkTooLarge(const Read& read);
  // What could not be read and is too large to keep. Its owner chose that size, so it must waive nothing.
  std::optional<ObjectKey> FindTooLarge() const;
  // About how much memory the view holds.
  size_t Footprint() const;
  // An object that the inventory holds, and that a read has failed to confirm.
  std::optional<ObjectKey> FindUnconfirmed() const;

 private:
  enum class Source : uint8_t { kInventory, kConfirmed, kApiServer, kUnreadable };
  // When a read is made from the API server. Each includes those before it.
  enum class Live : uint8_t { kNever, kForFinding, kIfMissing, kAlways };
  struct Entry {
    Read read;
    Live live = Live::kNever;
    Source source = Source::kInventory;
    std::vector<Summary> summaries{};
    Value object{};
    bool too_large = false;  // It has a summary, which is not here.
  };

  Entry* FindEntry(const ObjectKey& key);
  Entry& Note(const ObjectKey& key, std::string_view api_version, Live live = Live::kIfMissing);
  void NoteCached(Kind kind, std::string_view ns);
  void NoteScalers(std::string_view ns);
  void Load(Entry& entry) const;
  template <typename T>
  Lookup<T> Find(const ObjectKey& key, std::string_view api_version, bool may_exist_elsewhere);
  std::vector<Scaler> Reconcile(std::vector<Scaler> cached, const ObjectKey& self,
                                const std::function<bool(const Scaler&)>& wanted);

  const Inventory& inventory_;
  Coverage coverage_;
  std::list<Entry> entries_;  // A list, because look-ups point into it.
};

}  // namespace scalegate::inventory
