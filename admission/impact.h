#pragma once

#include "admission/pipeline.h"

namespace scalegate::admission {

// What a change to a workload or an authentication does to the scalers that depend on it: each is judged with
// and without the change, and what is new becomes a warning. It never denies. For a ScaledObject, it is what
// its deletion takes with it.
//
// The request's kind has `has_impact`, and its object is null for a deletion. There are no reads unless a
// scaler depends on the object and the change could matter to it.
Verdict AssessImpact(const Request& request, const Settings& settings, inventory::ClusterView& cluster);

}  // namespace scalegate::admission
