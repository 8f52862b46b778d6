#pragma once

#include <map>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "inventory/inventory.h"
#include "lint/check/groups.h"
#include "resources/subject.h"

// The cluster that the other manifests stand in for.
namespace scalegate::lint {

bool IsScaler(const ObjectKey& key);

enum class Form : uint8_t { kAsWritten, kPatched };

// Null if a patch deletes the object, or does what cannot be followed.
std::shared_ptr<const Manifest> InForm(const Resource& resource, Form form);

struct KeyHash {
  size_t operator()(const ObjectKey& key) const;
};

// Finds objects that are not scalers. It borrows them.
class ResourceIndex {
 public:
  void Add(const Resource& resource);

  // Of several with this key, a whole one before a fragment, a listed one before an unlisted one, and then
  // the one whose file is nearest to `file`. Null if there is none.
  const Resource* Find(const ObjectKey& key, std::string_view file) const;
  // What bears on every scaler of a namespace: LimitRanges, quotas, nodes and CRDs.
  std::vector<const Resource*> Ambient(std::string_view ns) const;

 private:
  using Versions = std::map<std::pair<int, std::string_view>, const Resource*>;  // By rank and file name.

  std::unordered_map<ObjectKey, Versions, KeyHash> resources_;
  std::multimap<std::string_view, const Resource*> ambient_;  // By namespace.
};

// The inventory for one namespace of one group. What the group lacks is taken from the whole repository,
// since a cluster is made of many groups. Scalers are not in it: the caller puts each one as it is admitted.
class Surroundings {
 public:
  Surroundings(std::span<const Resource* const> own, const ResourceIndex& repository, Form form);

  // Puts what the object refers to, each in the version that is nearest to the object's file.
  void PrepareFor(const Subject& subject, std::string_view file);

  inventory::Inventory& inventory() { return inventory_; }
  // Whether the group itself has the object.
  bool Holds(const ObjectKey& key) const { return own_.Find(key, "") != nullptr; }
  // Whether a patch applies to anything that was put.
  bool has_patches() const { return has_patches_; }

 private:
  void PutNearest(const ObjectKey& key, std::string_view file);
  void Put(const Resource& resource);

  ResourceIndex own_;
  const ResourceIndex& repository_;
  Form form_;
  std::unordered_map<ObjectKey, const Resource*, KeyHash> current_;
  inventory::Inventory inventory_;
  bool has_patches_ = false;
};

}  // namespace scalegate::lint
