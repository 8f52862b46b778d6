#pragma once

#include <span>
#include <string>
#include <vector>

#include "lint/check/checker.h"
#include "lint/simulation/history.h"
#include "report/simulation_output.h"

// From checked manifests to what `simulate` prints.
namespace scalegate::lint {

// The scalers that match `names`, each NAME, KIND/NAME or NAMESPACE/NAME: one, or two to compare. Without
// names, the only one or two versions of it. Two lose the findings of being each other's rival.
Result<std::vector<CheckedObject>> ChooseScalers(std::span<const CheckedObject> objects,
                                                 std::span<const std::string> names);

struct SimulationRequest {
  scaling::Scenario scenario{};
  PrometheusAccess prometheus{};  // Without a URL, nothing is contacted.
  scaling::Seconds since = 0;     // How much history to replay.
  scaling::Seconds now = 0;
};

// None of `scalers` is denied.
Result<report::SimulationReport> RunSimulation(std::span<const CheckedObject> scalers, const Inputs& inputs,
                                               const CheckOptions& options, SimulationRequest request);

}  // namespace scalegate::lint
