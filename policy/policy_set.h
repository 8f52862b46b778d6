#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "defaults/central_defaults.h"
#include "inventory/cluster_view.h"
#include "resources/finding.h"
#include "resources/subject.h"

namespace scalegate::policy {

struct PolicyInput {
  const Subject& subject;
  const Value& old_object;  // Null unless this is an update.
  const Value& attributes;  // The AdmissionReview's `request`; null offline.
  inventory::ClusterView& cluster;
  std::chrono::system_clock::time_point now;
};

// The compiled ScalingPolicies. Immutable, so threads share one and swap it whole.
class PolicySet {
 public:
  struct Skipped {
    std::string name;
    std::string reason;
  };

  PolicySet();
  // An invalid policy is skipped: it must block neither the cluster nor its own repair.
  explicit PolicySet(std::span<const Value> objects);

  size_t size() const;
  const std::vector<Skipped>& skipped() const;

  defaults::CentralDefaults DefaultsFor(const PolicyInput& input) const;
  // Changes the severity of the findings in `report` as the matching policies ask, and adds their own.
  void Apply(const PolicyInput& input, Report& report) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace scalegate::policy
