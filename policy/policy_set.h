#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "defaults/central_defaults.h"
#include "inventory/cluster_view.h"
#include "resources/finding.h"
#include "resources/keda_release.h"
#include "resources/subject.h"

namespace scalegate::policy {

struct PolicyInput {
  const Subject& subject;
  const Value& old_object;  // Null unless this is an update.
  const Value& attributes;  // The AdmissionReview's `request`; null offline.
  inventory::ClusterView& cluster;
  std::chrono::system_clock::time_point now;
  KedaRelease keda = kDefaultRelease;
};

struct Budget {
  int64_t replicas;
  std::string policy;
};

// The compiled ScalingPolicies. Immutable, so threads share one and swap it whole.
class PolicySet {
 public:
  struct Skipped {
    std::string name;
    std::string reason;
  };

  PolicySet();
  // An invalid policy is skipped: it must block neither the cluster nor its own repair. A policy whose spec
  // is the same in `previous` is not compiled again.
  explicit PolicySet(std::span<const Value> objects, const PolicySet& previous = PolicySet());

  size_t size() const;
  // Whether any policy sets namespaceReplicas.
  bool has_namespace_budget() const;
  // Whether an object's labels or annotations can decide what any policy says of it.
  bool reads_metadata() const;
  const std::vector<Skipped>& skipped() const;

  defaults::CentralDefaults DefaultsFor(const PolicyInput& input) const;
  // Changes the severity of the findings in `report` as the matching policies ask, and adds their own.
  // Returns the first few policies that could not be applied, or only in part, for want of the Namespace.
  std::vector<std::string> Apply(const PolicyInput& input, Report& report) const;

  // The first few policies that might select the object, if the labels of its Namespace were known.
  std::vector<std::string> Undecided(const PolicyInput& input) const;
  // The lowest namespaceReplicas under which a policy would deny the object.
  std::optional<Budget> NamespaceBudget(const PolicyInput& input) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace scalegate::policy
