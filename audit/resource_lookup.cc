#include "audit/resource_lookup.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"

namespace scalegate::audit {
namespace {

constexpr std::pair<Kind, std::string_view> kShortNames[] = {{Kind::kDeployment, "deploy"},
                                                             {Kind::kStatefulSet, "sts"},
                                                             {Kind::kScaledObject, "so"},
                                                             {Kind::kScaledJob, "sj"},
                                                             {Kind::kHttpScaledObject, "httpso"},
                                                             {Kind::kHorizontalPodAutoscaler, "hpa"},
                                                             {Kind::kFunction, "sgfn"}};

// `suffix` is empty, a group, or a version and a group.
bool IsOfGroup(std::string_view api_version, std::string_view suffix) {
  const std::string_view group = GroupOf(api_version);
  return suffix.empty() || suffix == group ||
         (!group.empty() && suffix.substr(suffix.find('.') + 1) == group);
}

}  // namespace

Result<Resource> FindResource(cluster::BlockingClient& client, std::string_view name) {
  const size_t dot = std::min(name.find('.'), name.size());
  const std::string word = Lower(name.substr(0, dot));
  const std::string suffix = Lower(name.substr(std::min(dot + 1, name.size())));
  std::vector<std::string> known;
  for (const auto& [kind, short_name] : kShortNames) {
    const KindInfo& info = Info(kind);
    known.push_back(Lower(info.name));
    if ((word == short_name || word == info.plural || word == known.back()) &&
        IsOfGroup(info.api_version, suffix))
      return Resource{std::string(info.api_version), std::string(info.name), std::string(info.plural)};
  }

  const cluster::ApiReply groups = client.Get({.lists_groups = true});
  if (!groups.ok()) return Error{"cannot list the cluster's kinds: " + groups.error};
  std::vector<std::string> versions = {"v1"};
  for (const Value& group : groups.body["groups"].items()) {
    // These hold no workload, and one that is down may not answer.
    if (!group["name"].string().ends_with("metrics.k8s.io"))
      versions.emplace_back(group["preferredVersion"]["groupVersion"].string());
  }
  std::optional<Error> unscalable;
  for (const std::string& version : versions) {
    if (!IsOfGroup(version, suffix)) continue;
    const cluster::ApiReply discovery = client.Get({version});
    const std::span<const Value> resources = discovery.body["resources"].items();
    for (const Value& resource : resources) {
      const std::string plural(resource["name"].string());
      const std::string kind(resource["kind"].string());
      const bool matches = word == plural || word == Lower(kind) ||
                           std::ranges::count(resource["shortNames"].items(), Value(word)) > 0;
      if (!matches || plural.find('/') != std::string::npos) continue;
      const auto is_scale = [&](const Value& each) { return each["name"].string() == plural + "/scale"; };
      if (std::ranges::any_of(resources, is_scale)) return Resource{version, kind, plural};
      unscalable = Error{fmt::format("{} cannot be scaled; name a workload or a scaler", Printable(plural))};
    }
  }
  if (unscalable) return *unscalable;
  const std::vector<std::string_view> choices(known.begin(), known.end());
  const std::optional<std::string_view> near = NearestMatch(word, choices);
  return Error{fmt::format("the cluster has no kind {}{}", Quote(name),
                           near ? "; did you mean " + Quote(*near) + "?" : "")};
}

}  // namespace scalegate::audit
