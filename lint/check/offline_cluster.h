#pragma once

#include <map>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

#include "inventory/cluster_view.h"
#include "lint/render/group.h"

// The cluster that the other manifests stand in for.
namespace scalegate::lint {

bool IsScaler(const ObjectKey& key);

struct KeyHash {
  size_t operator()(const ObjectKey& key) const;
};

// Finds objects that are not scalers. It borrows them.
class ResourceIndex {
 public:
  struct Entry {
    const Resource* resource = nullptr;
    const Group* group = nullptr;
  };

  void Add(const Resource& resource, const Group& group);

  // Of several with this key, a whole one before a fragment, a listed one before an unlisted one, and then
  // the one whose file is nearest to `file`. Empty if there is none.
  Entry Find(const ObjectKey& key, std::string_view file) const;
  bool HasSeveral(const ObjectKey& key) const;
  // The keys of one kind in one namespace.
  std::span<const ObjectKey* const> List(std::string_view kind, std::string_view ns) const;

 private:
  using Versions = std::map<std::pair<int, std::string_view>, Entry>;  // By rank and file name.

  std::unordered_map<ObjectKey, Versions, KeyHash> resources_;
  std::map<std::pair<std::string_view, std::string_view>, std::vector<const ObjectKey*>> lists_;
};

// One namespace of one group. It answers reads with the group's own objects, and where it has none, with
// those of the whole repository, since a cluster is made of many groups. Scalers are the exception: the
// caller puts each one as it is admitted.
class OfflineCluster {
 public:
  using Reads = std::vector<inventory::Read>;

  // `own` is the group's part in the namespace.
  OfflineCluster(const Group& group, std::span<const Resource* const> own, const ResourceIndex& repository);

  // Of several versions of an object, the one nearest to this resource's file answers from now on.
  void LookFrom(const Resource& resource);
  // The reads whose answer the inventory does not hold yet.
  Reads Unanswered(Reads reads);
  void Answer(const Reads& reads);

  // Null if the inputs have none.
  const Resource* Find(const ObjectKey& key) const { return Nearest(key).resource; }
  // Whether the group itself has the object.
  bool Holds(const ObjectKey& key) const { return own_.Find(key, "").resource != nullptr; }
  inventory::Inventory& inventory() { return inventory_; }

 private:
  ResourceIndex::Entry Nearest(const ObjectKey& key) const;
  std::vector<const Resource*> FindMissing(const inventory::Read& read);
  bool IsAlternative(const Group& other);
  void Put(const Resource& resource);

  const Group& group_;
  ResourceIndex own_;
  const ResourceIndex& repository_;
  std::string_view file_;
  std::set<std::pair<std::string_view, std::string_view>> own_scalers_;  // Kinds and names, as written.
  std::map<const Group*, bool> alternatives_;
  std::unordered_map<ObjectKey, const Resource*, KeyHash> current_;
  // For each list that was answered, the keys whose answer depends on the file.
  std::map<std::pair<std::string, std::string>, std::vector<const ObjectKey*>> answered_lists_;
  inventory::Inventory inventory_;
};

}  // namespace scalegate::lint
