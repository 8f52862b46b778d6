#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "inventory/ceiling.h"
#include "inventory/scaling.h"
#include "policy/policy_set.h"
#include "policy/scaling_policy.h"

namespace scalegate::policy {

// An object that limits and validations cover. It borrows the subject's document.
struct LimitedScaler {
  static std::optional<LimitedScaler> Of(const Subject& subject, KedaRelease keda);

  Bounds bounds;
  inventory::Ceiling ceiling;
};

// Reports that the scaler would bring its namespace's sum to `total`, of which its own workload has `own`.
Finding& ReportOverBudget(const Subject& subject, int64_t budget, int64_t total, int64_t own, Report& report);

// Checks one scaler against the limits of any number of policies, which share what it works out. It borrows
// its arguments. Not thread-safe.
class LimitChecker {
 public:
  LimitChecker(const PolicyInput& input, const LimitedScaler& scaler,
               std::span<const std::string> http_scalers)
      : input_(input), scaler_(scaler), http_scalers_(http_scalers) {}

  // Each finding has the strictest severity that a policy's action may give it. If the limits `covered_old`,
  // a step towards them only warns.
  void Check(const Limits& limits, bool covered_old, Report& report);

 private:
  // `old` is the stored version, if the limits covered it and it scales the same workload.
  void CheckMaxReplicas(int64_t cap, const Subject* old, Report& report) const;
  void CheckFallback(const Limits& limits, const Subject* old, Report& report) const;
  void CheckPollingInterval(int64_t shortest, const Subject* old, Report& report) const;
  void CheckNamespaceReplicas(int64_t budget, const std::optional<Subject>& stored, Report& report) const;
  void CheckTriggerTypes(const std::vector<std::string>& permitted, Report& report);
  void CheckAuthentications(const std::vector<std::string>& permitted, Report& report) const;

  const PolicyInput& input_;
  const LimitedScaler& scaler_;
  std::span<const std::string> http_scalers_;
  std::optional<std::vector<inventory::TriggerType>> trigger_types_;
};

}  // namespace scalegate::policy
