#pragma once

#include <vector>

#include "lint/render/group.h"

namespace scalegate::lint {

// A group for each outermost kustomization, one for each unlisted file, and one for all the other manifests.
// An overlay that bears on a scaler is rendered. If it cannot be, what it includes is tried instead, the rest
// is taken as written, and a note says so. While the inputs have edited files, only their overlays are
// rendered.
std::vector<Group> GroupManifests(Inputs& inputs, bool may_render);

}  // namespace scalegate::lint
