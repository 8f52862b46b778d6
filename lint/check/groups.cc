#include "lint/check/groups.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "lint/check/patches.h"

namespace scalegate::lint {
namespace {

// Kustomizations that each include the next twice double the work at each level.
constexpr size_t kMaxInclusions = 1'000'000;

struct Included {
  Resource resource;
  // Kustomize renames a scaler's target with the scaler, so the names are kept, and told apart by these.
  std::string prefix{};
  std::string suffix{};
  bool was_given_namespace = false;
};

class Grouper {
 public:
  explicit Grouper(const Inputs& inputs) : inputs_(inputs) {
    for (const Manifest& manifest : inputs.manifests) {
      if (const std::string* path = PathOf(manifest)) files_[*path].push_back(&manifest);
    }
  }

  Result<std::vector<Group>> Run() && {
    std::set<std::string_view> included;
    for (const auto& [folder, each] : inputs_.kustomizations) {
      included.insert(each.resources.begin(), each.resources.end());
      included.insert(each.components.begin(), each.components.end());
    }
    for (const auto& [folder, each] : inputs_.kustomizations) {
      if (!included.contains(folder)) AddKustomization(folder);
    }
    if (inclusions_ > kMaxInclusions)
      return Error{
          fmt::format("the kustomizations include more than the limit of {} resources", kMaxInclusions)};
    AddRest();
    return std::move(groups_);
  }

 private:
  const std::string* PathOf(const Manifest& manifest) const {
    const auto found = inputs_.paths.find(manifest.source);
    return found == inputs_.paths.end() ? nullptr : &found->second;
  }

  void AddKustomization(const std::string& folder) {
    std::vector<Included> all;
    Build(folder, all);
    std::map<std::pair<std::string, std::string>, Group> by_affixes;
    for (Included& each : all) {
      listed_.insert(each.resource.manifest);
      by_affixes[{each.prefix, each.suffix}].push_back(std::move(each.resource));
    }
    for (auto& [affixes, group] : by_affixes) groups_.push_back(std::move(group));
  }

  // Adds the folder's resources to `all`, and changes all of those, as a component does.
  void Build(const std::string& folder, std::vector<Included>& all) {
    const auto found = inputs_.kustomizations.find(folder);
    if (found == inputs_.kustomizations.end() || ++inclusions_ > kMaxInclusions) return;
    if (!under_way_.insert(folder).second) return;
    const Kustomization& kustomization = found->second;
    for (const std::string& path : kustomization.resources) {
      std::vector<Included> own;
      if (const auto file = files_.find(path); file != files_.end()) {
        for (const Manifest* manifest : file->second) own.push_back({{manifest, manifest->key}});
        inclusions_ += own.size();
      }
      Build(path, own);
      std::ranges::move(own, std::back_inserter(all));
    }
    for (const std::string& path : kustomization.components) Build(path, all);
    for (const Patch& patch : kustomization.patches) Attach(patch, all);
    for (Included& each : all) {
      ObjectKey& key = each.resource.key;
      const bool has_namespace =
          each.was_given_namespace || !each.resource.manifest->object["metadata"]["namespace"].is_null();
      if (!kustomization.ns.empty() && !key.ns.empty() &&
          !(kustomization.keeps_namespaces && has_namespace)) {
        key.ns = kustomization.ns;
        each.was_given_namespace = true;
      }
      if (!kustomization.ns.empty() && !kustomization.keeps_namespaces && key.Is(Kind::kNamespace))
        key.name = kustomization.ns;
      each.prefix.insert(0, kustomization.name_prefix);
      each.suffix.append(kustomization.name_suffix);
    }
    under_way_.erase(folder);
  }

  static void Attach(const Patch& patch, std::span<Included> all) {
    const PatchTarget target(patch);
    for (Included& each : all) {
      if (target.MaySelect(each.resource.key, each.prefix + each.resource.key.name + each.suffix))
        each.resource.patches.push_back(&patch);
    }
  }

  bool IsAmongKustomizations(std::string_view path) const {
    for (size_t end = path.rfind('/'); end != std::string_view::npos && end > 0;
         end = path.rfind('/', end - 1)) {
      if (inputs_.kustomizations.contains(std::string(path.substr(0, end)))) return true;
    }
    return false;
  }

  void AddRest() {
    Group rest;
    const Source* unlisted_file = nullptr;
    for (const Manifest& manifest : inputs_.manifests) {
      if (listed_.contains(&manifest)) continue;
      const std::string* path = manifest.named || inputs_.kustomizations.empty() ? nullptr : PathOf(manifest);
      if (path == nullptr || !IsAmongKustomizations(*path)) {
        rest.push_back({&manifest, manifest.key});
        continue;
      }
      if (std::exchange(unlisted_file, manifest.source) != manifest.source) groups_.emplace_back();
      groups_.back().push_back({.manifest = &manifest, .key = manifest.key, .unlisted = true});
    }
    groups_.push_back(std::move(rest));
  }

  const Inputs& inputs_;
  std::map<std::string_view, std::vector<const Manifest*>> files_;
  std::set<const Manifest*> listed_;
  std::set<std::string> under_way_;  // So that a cycle ends.
  size_t inclusions_ = 0;
  std::vector<Group> groups_;
};

}  // namespace

Result<std::vector<Group>> GroupManifests(const Inputs& inputs) { return Grouper(inputs).Run(); }

}  // namespace scalegate::lint
