#pragma once

#include <vector>

#include "lint/input/manifests.h"

// Which manifests are applied together. A repository holds several environments and alternatives, and only
// objects of one group can conflict.
namespace scalegate::lint {

// A manifest as one group holds it. It borrows from the inputs.
struct Resource {
  const Manifest* manifest;
  ObjectKey key;  // With the kustomization's namespace.
  std::vector<const Patch*> patches{};
  bool unlisted = false;  // It lies among kustomizations, and none lists it.
};

using Group = std::vector<Resource>;

// A group for each kustomization that no other includes, one for each unlisted file, and one for all the
// rest. Every manifest is in at least one. Fails if the kustomizations multiply past all reason.
Result<std::vector<Group>> GroupManifests(const Inputs& inputs);

}  // namespace scalegate::lint
