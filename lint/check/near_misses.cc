#include "lint/check/near_misses.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"
#include "validation/workload/rules.h"

namespace scalegate::lint {
namespace {

// Each missing target is compared with each of them, and among more a like name is no sign of anything.
constexpr size_t kMaxCandidates = 200;

Finding Missing(const Target& target, std::string_view but, std::string fix) {
  return {.rule = &validation::kTargetMissing,
          .severity = Severity::kWarn,
          .field = target.name.path(),
          .message = fmt::format("{} is not among the manifests{}", target.key.ToString(), but),
          .fix = std::move(fix),
          .basis = Basis::kCluster};
}

}  // namespace

bool IsWorkload(const ObjectKey& key) {
  return key.Is(Kind::kDeployment) || key.Is(Kind::kStatefulSet) || key.kind == "Rollout";
}

NearMisses::NearMisses(std::span<const Resource* const> resources, const Names& everywhere)
    : everywhere_(everywhere) {
  if (std::ranges::none_of(resources, IsWorkload, &Resource::key)) return;
  std::set<ObjectKey> taken;
  for (const Resource* resource : resources) {
    const std::optional<Kind> kind = FindJudgedKind(resource->key.group, resource->key.kind);
    if (!kind) continue;
    const Subject subject(*kind, resource->key.ns, resource->manifest->object);
    if (subject.target()) taken.insert(subject.target()->key);
  }
  for (const Resource* resource : resources) {
    if (IsWorkload(resource->key) && taken.insert(resource->key).second) unscaled_.push_back(resource);
  }
  if (unscaled_.size() > kMaxCandidates) unscaled_.clear();
}

std::optional<Finding> NearMisses::Check(const Target& target) const {
  const ObjectKey& wanted = target.key;
  for (const Resource* each : unscaled_) {
    if (each->written == nullptr || each->key.kind != wanted.kind || each->written->key.name != wanted.name)
      continue;
    return Missing(
        target,
        fmt::format(", as kustomize renames it to {} and leaves this reference", Quote(each->key.name)),
        "add a nameReference for spec/scaleTargetRef/name to the kustomization's configurations");
  }
  if (everywhere_.contains({wanted.kind, wanted.name})) return std::nullopt;
  std::vector<std::string_view> names;
  for (const Resource* each : unscaled_) {
    const std::string& name = each->key.name;
    if (name == wanted.name) {
      return Missing(
          target, fmt::format(", but {} is", each->key.ToString()),
          fmt::format("set scaleTargetRef's kind to {} and its apiVersion to {}", Quote(each->key.kind),
                      Quote(each->manifest->object["apiVersion"].string())));
    }
    if (each->key.kind == wanted.kind) names.push_back(name);
  }
  const std::optional<std::string_view> meant = SoleNearMiss(wanted.name, names);
  if (!meant) return std::nullopt;
  return Missing(target, ", but one with a similar name is", fmt::format("did you mean {}?", Quote(*meant)));
}

}  // namespace scalegate::lint
