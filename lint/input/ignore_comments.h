#pragma once

#include <span>
#include <string>
#include <vector>

#include "lint/input/manifests.h"

namespace scalegate::lint {

// Gives each manifest the rules that a `# scalegate: ignore RULE...` comment in its YAML document names.
// Returns a note for each such comment that has no effect.
std::vector<std::string> ApplyIgnoreComments(const Source& source, std::span<Manifest> manifests);

}  // namespace scalegate::lint
