#pragma once

#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "lint/render/group.h"
#include "resources/subject.h"

namespace scalegate::lint {

// A target that is not among the inputs may exist elsewhere, unless a workload beside it was plainly meant.
class NearMisses {
 public:
  using Names = std::set<std::pair<std::string_view, std::string_view>>;  // Kinds and names.

  // `resources` are one group's in one namespace, and `everywhere` covers all groups. It borrows both.
  NearMisses(std::span<const Resource* const> resources, const Names& everywhere);

  // For a scaler whose group lacks its target.
  std::optional<Finding> Check(const Target& target) const;

 private:
  std::vector<const Resource*> unscaled_;
  const Names& everywhere_;
};

// Whether it is a kind that people scale.
bool IsWorkload(const ObjectKey& key);

}  // namespace scalegate::lint
