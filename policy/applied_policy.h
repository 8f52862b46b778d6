#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "policy/policy_set.h"
#include "policy/scaling_policy.h"

namespace scalegate::policy {

// A policy as it applies to one request, after its exemptions. It borrows the policy.
class AppliedPolicy {
 public:
  AppliedPolicy(const ScalingPolicy& policy, const PolicyInput& input);

  const ScalingPolicy& policy() const { return policy_; }
  const Limits& limits() const { return loosened_limits_ ? *loosened_limits_ : policy_.limits; }

  // In these, `validation` is the one that `rule` is reported for, if any.
  bool IsExempt(const Rule& rule, const Validation* validation = nullptr) const;
  // Whether the object's HTTPScaledObject had to pass this validation, unless an exempt user wrote it.
  bool ExemptsWritersOfOwner(const Validation& validation) const;
  // What to do about a breach of one of the policy's own limits or validations.
  Action ActionFor(const Rule& rule, const Validation* validation = nullptr) const;
  // Names the policy in a finding, and any exemption from it that has expired.
  void Attribute(Finding& finding, const Validation* validation = nullptr) const;

 private:
  void Loosen(const Limits& limits);

  const ScalingPolicy& policy_;
  std::vector<const Exemption*> in_force_;
  std::vector<const Exemption*> expired_;
  std::vector<const Exemption*> of_owners_writers_;
  std::optional<Limits> loosened_limits_;
};

}  // namespace scalegate::policy
