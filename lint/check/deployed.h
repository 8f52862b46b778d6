#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "lint/input/manifests.h"
#include "lint/input/settings.h"

namespace scalegate::lint {

// The folders and charts of the repository that Flux or Argo CD deploy for the inputs, and that these lack.
std::vector<std::string> FoldersToFollow(const Inputs& inputs);

// What applying the inputs to one cluster would store, each object once. The result points to the sources of
// `inputs`, which get a note on whatever is left out. It is an error if two versions of a scaler, a workload
// or a quota differ, unless the user named one.
Result<Inputs> DeployedManifests(Inputs& inputs, const RenderSettings& settings);

}  // namespace scalegate::lint
