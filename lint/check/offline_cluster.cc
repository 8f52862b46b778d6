#include "lint/check/offline_cluster.h"

#include <algorithm>
#include <utility>

namespace scalegate::lint {
namespace {

constexpr std::string_view kCrdKind = "CustomResourceDefinition";
// Each group of a namespace would summarise them all, and only warnings rest on a list of workloads.
constexpr size_t kMaxBorrowedWorkloads = 200;

bool IsBuiltInWorkload(const ObjectKey& key) {
  return key.Is(Kind::kDeployment) || key.Is(Kind::kStatefulSet);
}

// A patch that no kustomization names, for instance.
bool IsFragment(const Resource& resource) {
  const Value& spec = resource.manifest->object["spec"];
  return IsBuiltInWorkload(resource.key) &&
         (spec["selector"].is_null() || spec["template"]["spec"]["containers"].is_null());
}

// Whether a patch or a placeholder may change what a workload's summary says.
bool IsUncertain(const Resource& resource) {
  const Manifest& manifest = *resource.manifest;
  if (FindJudgedKind(resource.key.group, resource.key.kind)) return false;
  if (resource.may_be_patched && manifest.object["spec"]["template"].is_object()) return true;
  // Requests, and the names of containers and variables.
  return std::ranges::any_of(manifest.placeholders, [](const FieldPath& field) {
    const auto is = [&](size_t from_end, const char* key) {
      return field.steps.size() >= from_end &&
             field.steps[field.steps.size() - from_end] == FieldPath::Step(key);
    };
    return is(3, "resources") || is(1, "prefix") ||
           (is(1, "name") && (is(3, "containers") || is(3, "initContainers") || is(3, "env")));
  });
}

const Manifest& AsWritten(const Resource& resource) {
  return resource.written != nullptr ? *resource.written : *resource.manifest;
}

size_t CommonPrefix(std::string_view left, std::string_view right) {
  return std::ranges::mismatch(left, right).in1 - left.begin();
}

}  // namespace

bool IsScaler(const ObjectKey& key) {
  const std::optional<Kind> kind = FindJudgedKind(key.group, key.kind);
  return kind && (kind == Kind::kFunction || !Info(*kind).scaler.max.empty());
}

size_t KeyHash::operator()(const ObjectKey& key) const {
  const std::hash<std::string> hash;
  return (hash(key.kind) * 31 + hash(key.ns)) * 31 + hash(key.name);
}

void ResourceIndex::Add(const Resource& resource, const Group& group) {
  const ObjectKey& key = resource.key;
  if (IsScaler(key)) return;
  const int rank = (IsFragment(resource) ? 2 : 0) + (group.type == Group::Type::kUnlisted ? 1 : 0);
  const auto [entry, is_new] = resources_.try_emplace(key);
  entry->second[{rank, resource.manifest->source->name()}] = {&resource, &group};
  if (is_new) lists_[{key.kind, key.ns}].push_back(&key);
}

ResourceIndex::Entry ResourceIndex::Find(const ObjectKey& key, std::string_view file) const {
  const auto found = resources_.find(key);
  if (found == resources_.end()) return {};
  const Versions& versions = found->second;
  const int rank = versions.begin()->first.first;
  // Names are sorted, so the nearest is next to where `file` would be.
  const auto after = versions.lower_bound({rank, file});
  if (after == versions.begin()) return after->second;
  const auto before = std::prev(after);
  const bool after_is_nearer =
      after != versions.end() && after->first.first == rank &&
      CommonPrefix(after->first.second, file) >= CommonPrefix(before->first.second, file);
  return (after_is_nearer ? after : before)->second;
}

bool ResourceIndex::HasSeveral(const ObjectKey& key) const { return resources_.at(key).size() > 1; }

std::span<const ObjectKey* const> ResourceIndex::List(std::string_view kind, std::string_view ns) const {
  const auto found = lists_.find({kind, ns});
  return found == lists_.end() ? std::span<const ObjectKey* const>() : found->second;
}

OfflineCluster::OfflineCluster(const Group& group, std::span<const Resource* const> own,
                               const ResourceIndex& repository)
    : group_(group), repository_(repository) {
  for (const Resource* resource : own) {
    own_.Add(*resource, group);
    if (IsScaler(resource->key)) {
      own_scalers_.emplace(resource->key.kind, AsWritten(*resource).key.name);
    } else {
      Put(*resource);
    }
  }
}

void OfflineCluster::LookFrom(const Resource& resource) { file_ = resource.manifest->source->name(); }

OfflineCluster::Reads OfflineCluster::Unanswered(Reads reads) {
  std::erase_if(reads, [&](const inventory::Read& read) { return FindMissing(read).empty(); });
  return reads;
}

void OfflineCluster::Answer(const Reads& reads) {
  for (const inventory::Read& read : reads) {
    for (const Resource* resource : FindMissing(read)) Put(*resource);
  }
}

ResourceIndex::Entry OfflineCluster::Nearest(const ObjectKey& key) const {
  const ResourceIndex::Entry own = own_.Find(key, file_);
  return own.resource != nullptr ? own : repository_.Find(key, file_);
}

std::vector<const Resource*> OfflineCluster::FindMissing(const inventory::Read& read) {
  std::vector<const Resource*> missing;
  const auto consider = [&](const Resource* resource) {
    const auto current = resource != nullptr ? current_.find(resource->key) : current_.end();
    if (resource != nullptr && (current == current_.end() || current->second != resource))
      missing.push_back(resource);
  };
  const ObjectKey& key = read.key;
  const bool is_kind = key.kind == inventory::kApiResourceKind;
  if (!is_kind && !key.name.empty()) {
    consider(Find(key));
    return missing;
  }
  // Rules list judged kinds to find what clashes, and only objects of one group do.
  if (FindJudgedKind(key.group, key.kind)) return missing;
  if (IsBuiltInWorkload(key) && repository_.List(key.kind, key.ns).size() > kMaxBorrowedWorkloads)
    return missing;

  const std::pair<std::string, std::string> list(is_kind ? kCrdKind : key.kind, is_kind ? "" : key.ns);
  const auto answered = answered_lists_.find(list);
  const bool is_new = answered == answered_lists_.end();
  const std::span<const ObjectKey* const> keys =
      is_new ? repository_.List(list.first, list.second) : answered->second;
  for (const ObjectKey* each : keys) {
    const ResourceIndex::Entry entry = Nearest(*each);
    if (!IsAlternative(*entry.group)) consider(entry.resource);
  }
  if (is_new && missing.empty()) {
    std::ranges::copy_if(keys, std::back_inserter(answered_lists_[list]),
                         [&](const ObjectKey* each) { return repository_.HasSeveral(*each); });
  }
  return missing;
}

// Another overlay of the same scalers is another environment, so its budgets and quotas are not this one's.
bool OfflineCluster::IsAlternative(const Group& other) {
  const auto [entry, is_new] = alternatives_.try_emplace(&other, false);
  if (!is_new || &other == &group_) return entry->second;
  return entry->second = (other.type == Group::Type::kChart && other.folder == group_.folder) ||
                         std::ranges::any_of(other.resources, [&](const Resource& each) {
                           return own_scalers_.contains({each.key.kind, AsWritten(each).key.name});
                         });
}

void OfflineCluster::Put(const Resource& resource) {
  current_[resource.key] = &resource;
  // Rules say nothing about a workload that is not there.
  if (IsUncertain(resource)) {
    inventory_.Erase(resource.key);
  } else {
    inventory_.Put(resource.key, resource.manifest->object);
  }
}

}  // namespace scalegate::lint
