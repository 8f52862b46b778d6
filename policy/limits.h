#pragma once

#include <optional>
#include <vector>

#include "inventory/scaling.h"
#include "policy/policy_set.h"
#include "policy/scaling_policy.h"

namespace scalegate::policy {

// Nothing for an object that limits and validations do not cover.
std::optional<Bounds> LimitedBounds(const Subject& subject);

// Checks one scaler against the limits of any number of policies, which share what it works out. It borrows
// its arguments. Not thread-safe.
class LimitChecker {
 public:
  LimitChecker(const PolicyInput& input, const Bounds& bounds);

  // Each finding has the strictest severity that a policy's action may give it.
  void Check(const Limits& limits, Report& report);
  // Whether storing the scaler would raise the sum of its namespace's maximums.
  bool AddsToNamespace() const;

 private:
  // The sum of the namespace's maximums if the scaler were stored.
  struct NamespaceUse {
    int64_t others = 0;
    int64_t total = 0;
    bool counts = false;
    bool grows = false;
  };

  void CheckMaxReplicas(int64_t cap, Report& report) const;
  void CheckRaisedMinimum(int64_t cap, Report& report) const;
  void CheckParallelism(int64_t cap, Report& report) const;
  void CheckNamespaceReplicas(int64_t budget, Report& report);
  void CheckPollingInterval(int64_t shortest, Report& report) const;
  void CheckTriggerTypes(const std::vector<std::string>& permitted, Report& report);
  void CheckAuthentications(const std::vector<std::string>& permitted, Report& report) const;
  NamespaceUse MeasureNamespace() const;

  const PolicyInput& input_;
  const Bounds& bounds_;
  std::optional<Subject> old_;  // The stored version, if limits covered it and it scales the same workload.
  std::optional<NamespaceUse> namespace_use_;
  std::optional<std::vector<inventory::TriggerType>> trigger_types_;
};

}  // namespace scalegate::policy
