#include "lint/check/deployed.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/wording.h"
#include "lint/check/offline_cluster.h"
#include "lint/render/charts.h"
#include "lint/render/overlays.h"

namespace scalegate::lint {
namespace {

// A values file that no release names is one of several ways to install the chart.
void KeepInstalled(std::vector<Group>& charts, std::vector<std::string>& notes) {
  std::set<std::string> released;
  for (const Group& chart : charts) {
    if (chart.values_from == ValuesFrom::kRelease) released.insert(chart.folder);
  }
  std::set<std::string> left_out;
  std::erase_if(charts, [&](const Group& chart) {
    if (chart.values_from != ValuesFrom::kFiles)
      return chart.values_from == ValuesFrom::kDefaults && released.contains(chart.folder);
    if (!chart.resources.empty()) left_out.insert(chart.resources.front().rendered_with);
    return true;
  });
  if (left_out.empty()) return;
  notes.push_back(
      fmt::format("left out {}, which no release names; pipe in `helm template` with those values",
                  JoinList(std::vector(left_out.begin(), left_out.end()), "and")));
}

bool AffectsPods(const Resource& resource) {
  const ObjectKey& key = resource.key;
  return IsScaler(key) || key.Is(Kind::kResourceQuota) || key.Is(Kind::kLimitRange) ||
         resource.manifest->object["spec"]["template"]["spec"]["containers"].is_array();
}

std::string NameOf(const Group& group, const Resource& resource) {
  return Printable(resource.rendered_with.empty() ? DisplayName(group.folder) : resource.rendered_with);
}

}  // namespace

Result<Inputs> DeployedManifests(Inputs& inputs, const RenderSettings& settings) {
  std::vector<Group> groups = GroupManifests(inputs, settings.enabled);
  std::vector<Group> charts = RenderCharts(inputs, groups, settings).groups;
  KeepInstalled(charts, inputs.notes);
  std::ranges::move(charts, std::back_inserter(groups));

  // Of plain files, the last that has an object counts, as with `kubectl apply`. None overrides what is
  // rendered.
  std::ranges::stable_partition(groups, [](const Group& group) { return group.folder.empty(); });
  std::map<ObjectKey, std::pair<const Group*, const Resource*>> chosen;
  for (const Group& group : groups) {
    for (const Resource& resource : group.resources) {
      if (resource.excluded) continue;
      auto& [earlier_group, earlier] = chosen[resource.key];
      if (earlier != nullptr && earlier_group != &group && !earlier_group->folder.empty() &&
          AffectsPods(resource) && earlier->manifest->object["spec"] != resource.manifest->object["spec"]) {
        return Error{fmt::format("{} differs between {} and {}; name the folder of only one of them",
                                 resource.key.ToString(), NameOf(*earlier_group, *earlier),
                                 NameOf(group, resource))};
      }
      earlier_group = &group;
      earlier = &resource;
    }
  }
  if (!inputs.unchecked.empty()) {
    inputs.notes.push_back(
        fmt::format("left out the scalers in {}; pipe in the finished manifests",
                    JoinList(std::vector(inputs.unchecked.begin(), inputs.unchecked.end()), "and")));
  }
  Inputs deployed;
  for (const auto& [key, origin] : chosen)
    deployed.manifests.emplace_back(*origin.second->manifest).key = key;
  return deployed;
}

}  // namespace scalegate::lint
