#pragma once

#include <array>
#include <optional>
#include <vector>

#include "cel/program.h"
#include "policy/policy_set.h"

// What a policy's expressions see.
namespace scalegate::policy {

// Indices into DeclaredVariables().
enum VariableIndex : size_t {
  kObjectVariable,
  kOldObjectVariable,
  kRequestVariable,
  kNamespaceVariable,
  kScalingVariable,
  kWorkloadVariable,
  kVariableCount,
};

const std::vector<cel::Variable>& DeclaredVariables();

// The variables of one review. Each is built when an expression first reaches it, and then serves every
// policy. It borrows its arguments, and the values that it gives end with it. Not thread-safe.
class ReviewVariables : public cel::Bindings {
 public:
  // The maximum of `bounds` is the scaler's ceiling.
  ReviewVariables(const PolicyInput& input, const Bounds& bounds, std::span<const std::string> http_scalers)
      : input_(input), bounds_(bounds), http_scalers_(http_scalers) {}

  cel::Value Resolve(size_t variable) override;

  // Whether this review could not see all of a resolved variable, such as `request` offline. The unknown part
  // is an error value, so `&&` and `||` still decide what they can without it.
  bool IsUnknown(size_t variable) const { return unknown_[variable]; }

 private:
  cel::Value Unknown(size_t variable);
  cel::Value BuildObject();
  cel::Value BuildRequest();
  cel::Value BuildNamespace();
  cel::Value BuildScaling();
  cel::Value BuildWorkload();

  const PolicyInput& input_;
  const Bounds& bounds_;
  std::span<const std::string> http_scalers_;
  cel::Arena arena_;
  std::array<std::optional<cel::Value>, kVariableCount> values_;
  std::array<bool, kVariableCount> unknown_{};
  Value completed_object_;
  std::optional<inventory::Workload> job_;
};

}  // namespace scalegate::policy
