#pragma once

#include <optional>

#include "policy/scaling_policy.h"
#include "policy/variables.h"

namespace scalegate::policy {

struct ValidationResult {
  // Absent if it holds, or if it depends on something that this review cannot see.
  std::optional<Finding> finding{};
  bool lacks_namespace = false;  // That something was the Namespace.
  // The finding rests only on what a ScaledObject shares with its HTTPScaledObject.
  bool rests_on_copied_fields = false;
};

// Evaluates the validations of any number of policies on one scaler. It borrows its arguments. Not
// thread-safe.
class ValidationChecker {
 public:
  ValidationChecker(const PolicyInput& input, const Bounds& bounds, std::span<const std::string> http_scalers)
      : input_(input), bounds_(bounds), variables_(input, bounds, http_scalers) {}

  // Takes the cost from `budget`.
  ValidationResult Check(const Validation& validation, uint64_t& budget);

 private:
  cel::Outcome Evaluate(const cel::Program& program, cel::Arena& arena, uint64_t& budget);
  std::string Message(const Validation& validation, uint64_t& budget);

  const PolicyInput& input_;
  const Bounds& bounds_;
  ReviewVariables variables_;
};

}  // namespace scalegate::policy
