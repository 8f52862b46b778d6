#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "inventory/cluster_view.h"
#include "policy/scaling_policy.h"
#include "resources/subject.h"

namespace scalegate::policy {

// Bounds the work for an object whose Namespace is unknown.
inline constexpr size_t kMaxUndecided = 20;

struct Matches {
  std::vector<const ScalingPolicy*> policies;  // In the order in which they were added.
  // The first of those that might match, if the labels of the object's Namespace were known.
  std::vector<std::string> undecided;
};

// Whether the object meets the policy's objectSelector.
bool SelectsLabelsOf(const ScalingPolicy& policy, const Value& object);

// Finds the policies that select an object. Each is filed under one label that it requires, so the others
// cost nothing.
class PolicyIndex {
 public:
  void Add(std::shared_ptr<const ScalingPolicy> policy);
  size_t size() const { return policies_.size(); }

  // Looks the Namespace up only if a selector needs its labels.
  Matches Find(const Subject& subject, inventory::ClusterView& cluster) const;

 private:
  using Positions = std::vector<size_t>;
  // By `key=value`, or by `key` if any value will do.
  using ByLabel = std::unordered_map<std::string, Positions>;

  Positions Candidates(const Subject& subject, const inventory::Namespace* ns) const;

  std::vector<std::shared_ptr<const ScalingPolicy>> policies_;
  ByLabel by_namespace_name_;
  ByLabel by_namespace_label_;
  ByLabel by_object_label_;
  Positions unfiled_;
  Positions need_namespace_;  // Those of by_namespace_label_.
};

}  // namespace scalegate::policy
