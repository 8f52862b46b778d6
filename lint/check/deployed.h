#pragma once

#include "base/result.h"
#include "lint/input/manifests.h"
#include "lint/input/settings.h"

namespace scalegate::lint {

// What applying the inputs to one cluster would store, each object once: overlays as they render, and each
// chart as it is released, or else with its default values. The result points to the sources of `inputs`,
// which get the notes. It is an error if two overlays or releases disagree on a scaler, a workload or a
// quota.
Result<Inputs> DeployedManifests(Inputs& inputs, const RenderSettings& settings);

}  // namespace scalegate::lint
