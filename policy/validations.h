#pragma once

#include <optional>

#include "policy/scaling_policy.h"
#include "policy/variables.h"

namespace scalegate::policy {

// Evaluates the validations of any number of policies on one scaler. It borrows its arguments. Not
// thread-safe.
class ValidationChecker {
 public:
  ValidationChecker(const PolicyInput& input, const Bounds& bounds)
      : input_(input), bounds_(bounds), variables_(input, bounds) {}

  // Nothing if it holds, or if it depends on something that this review cannot see. Takes the cost from
  // `budget`.
  std::optional<Finding> Check(const Validation& validation, uint64_t& budget);

 private:
  const PolicyInput& input_;
  const Bounds& bounds_;
  ReviewVariables variables_;
};

}  // namespace scalegate::policy
