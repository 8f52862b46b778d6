#include "lint/check/surroundings.h"

#include <algorithm>
#include <utility>

#include "lint/check/patches.h"
#include "lint/input/placeholders.h"

namespace scalegate::lint {
namespace {

// A patch that no kustomization names, for instance.
bool IsFragment(const Resource& resource) {
  const Value& spec = resource.manifest->object["spec"];
  return (resource.key.Is(Kind::kDeployment) || resource.key.Is(Kind::kStatefulSet)) &&
         (spec["selector"].is_null() || spec["template"]["spec"]["containers"].is_null());
}

// Whether a workload's field is one that rules read: a request, or the name of a container or a variable.
bool IsReadByRules(const FieldPath& field) {
  const auto is = [&](size_t from_end, const char* key) {
    return field.steps.size() >= from_end &&
           field.steps[field.steps.size() - from_end] == FieldPath::Step(key);
  };
  return is(3, "resources") || is(1, "prefix") ||
         (is(1, "name") && (is(3, "containers") || is(3, "initContainers") || is(3, "env")));
}

size_t CommonPrefix(std::string_view left, std::string_view right) {
  return std::ranges::mismatch(left, right).in1 - left.begin();
}

}  // namespace

bool IsScaler(const ObjectKey& key) {
  const std::optional<Kind> kind = FindJudgedKind(key.group, key.kind);
  return kind && (kind == Kind::kFunction || !Info(*kind).scaler.max.empty());
}

std::shared_ptr<const Manifest> InForm(const Resource& resource, Form form) {
  if (form == Form::kAsWritten || resource.patches.empty())
    return {std::shared_ptr<void>(), resource.manifest};
  auto patched = std::make_shared<Manifest>(*resource.manifest);
  for (const Patch* patch : resource.patches) {
    if (!ApplyPatch(*patch, patched->object)) return nullptr;
  }
  NotePlaceholders(*patched);
  return patched;
}

size_t KeyHash::operator()(const ObjectKey& key) const {
  const std::hash<std::string> hash;
  return (hash(key.kind) * 31 + hash(key.ns)) * 31 + hash(key.name);
}

void ResourceIndex::Add(const Resource& resource) {
  const ObjectKey& key = resource.key;
  if (IsScaler(key)) return;
  const int rank = (IsFragment(resource) ? 2 : 0) + (resource.unlisted ? 1 : 0);
  const auto [entry, is_new] =
      resources_[key].insert_or_assign({rank, resource.manifest->source->name()}, &resource);
  if (key.Is(Kind::kLimitRange) || key.Is(Kind::kResourceQuota) || key.Is(Kind::kNode) ||
      key.kind == "CustomResourceDefinition") {
    if (is_new) ambient_.emplace(key.ns, &resource);
  }
}

const Resource* ResourceIndex::Find(const ObjectKey& key, std::string_view file) const {
  const auto found = resources_.find(key);
  if (found == resources_.end()) return nullptr;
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

std::vector<const Resource*> ResourceIndex::Ambient(std::string_view ns) const {
  std::vector<const Resource*> found;
  for (const std::string_view scope : {ns, std::string_view()}) {
    for (auto [each, end] = ambient_.equal_range(scope); each != end; ++each) found.push_back(each->second);
  }
  return found;
}

Surroundings::Surroundings(std::span<const Resource* const> own, const ResourceIndex& repository, Form form)
    : repository_(repository), form_(form) {
  for (const Resource* resource : own) {
    own_.Add(*resource);
    if (!IsScaler(resource->key)) Put(*resource);
  }
  for (const Resource* resource : repository.Ambient(own.front()->key.ns))
    PutNearest(resource->key, own.front()->manifest->source->name());
}

void Surroundings::PrepareFor(const Subject& subject, std::string_view file) {
  PutNearest(KeyOf(Kind::kNamespace, "", subject.key().ns), file);
  if (subject.target()) PutNearest(subject.target()->key, file);
  std::vector<Field> referrers = subject.triggers().items();
  referrers.push_back(subject.spec());  // An event source has its authenticationRef there.
  for (const Field& referrer : referrers) {
    // Both kinds, since naming the wrong one is a common mistake.
    if (const std::optional<ObjectKey> key = AuthenticationKey(subject, referrer)) {
      for (const Kind kind : {Kind::kTriggerAuthentication, Kind::kClusterTriggerAuthentication})
        PutNearest(KeyOf(kind, subject.key().ns, key->name), file);
    }
    if (const Field route = referrer["metadata"]["interceptorRoute"]; route.present())
      PutNearest(KeyOf(Kind::kInterceptorRoute, subject.key().ns, route.string()), file);
  }
  for (const Resource* resource : own_.Ambient(subject.key().ns)) PutNearest(resource->key, file);
}

void Surroundings::PutNearest(const ObjectKey& key, std::string_view file) {
  const Resource* resource = own_.Find(key, file);
  if (resource == nullptr) resource = repository_.Find(key, file);
  if (resource != nullptr) Put(*resource);
}

void Surroundings::Put(const Resource& resource) {
  if (std::exchange(current_[resource.key], &resource) == &resource) return;
  has_patches_ = has_patches_ || !resource.patches.empty();
  const std::shared_ptr<const Manifest> manifest = InForm(resource, form_);
  const bool is_judged = FindJudgedKind(resource.key.group, resource.key.kind).has_value();
  // Rules say nothing about a workload that is not there.
  if (!manifest || (!is_judged && std::ranges::any_of(manifest->placeholders, IsReadByRules))) {
    inventory_.Erase(resource.key);
  } else {
    inventory_.Put(resource.key, manifest->object);
  }
}

}  // namespace scalegate::lint
