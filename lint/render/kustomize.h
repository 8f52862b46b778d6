#pragma once

#include <string>
#include <vector>

#include "lint/render/group.h"
#include "lint/render/overlay_graph.h"

namespace scalegate::lint {

// `kustomize build` or `kubectl kustomize`. Empty if neither program is on PATH.
std::vector<std::string> FindKustomize();

struct KustomizeOutput {
  Inputs read;                      // Owns the rendered manifests.
  std::vector<Resource> resources;  // They point into `read`.
};

// Renders an overlay that has no obstacle, with the inputs' edited texts in place of their files. It writes
// only to a temporary folder. Thread-safe.
Result<KustomizeOutput> RunKustomize(std::vector<std::string> command, const Overlay& overlay,
                                     const OverlayGraph& graph, const Inputs& inputs);

}  // namespace scalegate::lint
