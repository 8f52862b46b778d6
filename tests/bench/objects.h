#pragma once

#include <string>
#include <string_view>

#include "document/value.h"

// What the benchmark's cluster holds, and the reviews that it measures.
namespace scalegate::bench {

// As the API server stores them, with managedFields and status.
Value StoredDeployment(std::string_view ns, std::string_view name);
Value StoredScaledObject(std::string_view ns, std::string_view name);

// A ScalingPolicy that selects everything and has a CEL expression, which the reviews below satisfy.
Value Policy(size_t index);
// The same for namespace team-INDEX alone.
Value NamespacePolicy(size_t index);

// Whole HTTP requests, about workload app-0 in namespace team-0.
std::string ValidateChangedScaledObject();
std::string MutateNewFunction();
// A changed request in a Deployment that has no scaler.
std::string ImpactOfUnscaledDeployment();
// The same for an update to many triggers, each of which works.
std::string ValidateTriggers(size_t count);

}  // namespace scalegate::bench
