#include "lint/check/deployed.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/wording.h"
#include "lint/check/offline_cluster.h"
#include "lint/render/charts.h"
#include "lint/render/gitops.h"
#include "lint/render/overlays.h"

namespace scalegate::lint {
namespace {

using Names = std::set<std::string>;

constexpr std::string_view kCountKeys[] = {
    "replicas",        "parallelism",     "min",      "max",    "minReplicas", "maxReplicas",
    "minReplicaCount", "maxReplicaCount", "requests", "limits", "hard"};

bool AffectsPods(const Resource& resource) {
  const ObjectKey& key = resource.key;
  return IsScaler(key) || key.Is(Kind::kResourceQuota) || key.Is(Kind::kLimitRange) ||
         resource.manifest->object["spec"]["template"]["spec"]["containers"].is_array();
}

bool HasUnknownCount(const Manifest& manifest) {
  const auto is_count = [](const FieldPath::Step& step) {
    const auto* key = std::get_if<std::string>(&step);
    return key != nullptr && std::ranges::count(kCountKeys, *key) > 0;
  };
  return std::ranges::any_of(manifest.placeholders, [&](const FieldPath& field) {
    return std::ranges::any_of(field.steps, is_count);
  });
}

bool InstallsMore(const Manifest& manifest) {
  return IsHelmRelease(manifest) || !ArgoSources(manifest).empty() || IsFluxKustomization(manifest) ||
         (manifest.key.group == "argoproj.io" && manifest.key.kind == "ApplicationSet");
}

class Collector {
 public:
  Collector(Inputs& inputs, const RenderSettings& settings)
      : inputs_(inputs), groups_(GroupManifests(inputs, settings.enabled)) {
    RenderedCharts charts = RenderCharts(inputs, groups_, settings);
    // Where releases or piped output say how charts are installed, a chart's defaults are only a guess.
    const bool has_releases = std::ranges::any_of(
        inputs.manifests, [](const Manifest& each) { return each.rendered || InstallsMore(each); });
    Names released;
    for (const Group& chart : charts.groups) {
      if (chart.values_from == ValuesFrom::kRelease) released.insert(chart.folder);
    }
    for (Group& chart : charts.groups) {
      if (chart.values_from == ValuesFrom::kRelease) {
        groups_.push_back(std::move(chart));
      } else if (!released.contains(chart.folder) && !charts.subcharts.contains(chart.folder) &&
                 !IsPiped(chart)) {
        AddUnreleased(std::move(chart), has_releases);
      }
    }
  }

  Result<Inputs> Collect() && {
    for (const bool named : {true, false}) {
      for (const Group& group : groups_) {
        for (const Resource& resource : group.resources) {
          if (resource.manifest->named != named) continue;
          if (std::optional<Error> error = Choose(group, resource)) return *std::move(error);
        }
      }
    }
    Inputs deployed;
    for (const auto& [key, choice] : chosen_) {
      const Resource& resource = *choice.resource;
      if (AffectsPods(resource) && HasUnknownCount(*resource.manifest)) {
        unknown_.insert(key.ToString());
        continue;
      }
      if (AffectsPods(resource) && resource.may_be_patched) unsure_.insert(key.ToString());
      deployed.manifests.emplace_back(*resource.manifest).key = key;
    }
    Note("left out {}, which no release names; to count it, pipe in `helm template`", unreleased_);
    Note("left out what {} installs; to count it, pipe in its manifests", unrendered_);
    Note("left out {}, which no kustomization includes", unlisted_);
    Note("left out {}, where a count or a request is a placeholder", unknown_);
    Note("left out the scalers in {}; to count them, pipe in the finished manifests", inputs_.unchecked);
    Note("counted {} without values or patches that could not be read", unsure_);
    return deployed;
  }

 private:
  struct Choice {
    const Group* group = nullptr;
    const Resource* resource = nullptr;

    std::string Name() const {
      if (group->folder.empty()) return Printable(resource->manifest->source->name());
      if (group->type == Group::Type::kChart && group->owner != nullptr)
        return Printable(resource->rendered_with);
      return Printable(
          DisplayName(group->folder) +
          (group->owner != nullptr ? " as " + group->owner->source->name() + " applies it" : ""));
    }
  };

  bool IsPiped(const Group& chart) const {
    const std::string start = std::string(FileName(chart.folder)) + '/';
    return std::ranges::any_of(inputs_.manifests, [&](const Manifest& each) {
      return each.rendered && each.source->name().starts_with(start);
    });
  }

  void AddUnreleased(Group chart, bool has_releases) {
    if (chart.resources.empty()) return;
    if (has_releases) {
      unreleased_.insert(DisplayName(chart.folder));
    } else if (chart.values_from == ValuesFrom::kFiles) {
      unreleased_.insert(chart.resources.front().rendered_with);
    } else {
      groups_.push_back(std::move(chart));
    }
  }

  bool IsUnused(const Group& group) const {
    const Kustomizations& all = inputs_.repository->kustomizations;
    return group.type == Group::Type::kUnlisted ||
           (all.contains(group.folder) && all.at(group.folder).is_component);
  }

  // What the user named or piped in overrides the rest, and the last of those wins, as with `kubectl apply`.
  std::optional<Error> Choose(const Group& group, const Resource& resource) {
    if (resource.excluded) return std::nullopt;
    if (IsUnused(group) && AffectsPods(resource)) {
      unlisted_.insert(group.folder.empty() ? resource.manifest->source->name() : DisplayName(group.folder));
      return std::nullopt;
    }
    if (InstallsMore(*resource.manifest) &&
        (resource.written == nullptr || std::ranges::count(groups_, resource.written, &Group::owner) == 0))
      unrendered_.insert(resource.key.ToString());
    const Choice later{&group, &resource};
    Choice& choice = chosen_[resource.key];
    const Manifest* earlier = choice.resource != nullptr ? choice.resource->manifest : nullptr;
    if (earlier != nullptr && !resource.manifest->named) {
      if (earlier->named) return std::nullopt;
      if (AffectsPods(resource) && earlier->source != resource.manifest->source &&
          earlier->object["spec"] != resource.manifest->object["spec"]) {
        return Error{fmt::format("{} differs between {} and {}; give the path of only one of them",
                                 resource.key.ToString(), choice.Name(), later.Name())};
      }
    }
    choice = later;
    return std::nullopt;
  }

  void Note(std::string_view pattern, const Names& names) {
    if (names.empty()) return;
    inputs_.notes.push_back(
        fmt::format(fmt::runtime(pattern), JoinList(std::vector(names.begin(), names.end()), "and")));
  }

  Inputs& inputs_;
  std::vector<Group> groups_;
  std::map<ObjectKey, Choice> chosen_;
  // For the notes.
  Names unreleased_;
  Names unrendered_;
  Names unlisted_;
  Names unknown_;
  Names unsure_;
};

}  // namespace

std::vector<std::string> FoldersToFollow(const Inputs& inputs) {
  std::vector<std::string> folders;
  for (const std::string& folder : FindDeployedFolders(inputs)) {
    const auto holds_it = [&](const std::string& given) { return IsInside(folder, given); };
    if (std::ranges::none_of(inputs.repository->folders, holds_it)) folders.push_back(DisplayName(folder));
  }
  return folders;
}

Result<Inputs> DeployedManifests(Inputs& inputs, const RenderSettings& settings) {
  return Collector(inputs, settings).Collect();
}

}  // namespace scalegate::lint
