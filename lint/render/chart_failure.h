#pragma once

#include <string>

#include "lint/input/repository.h"
#include "lint/render/gitops.h"

namespace scalegate::lint {

// What Helm printed when it failed, with `...` in place of each of the release's values that may be a
// credential.
std::string HideValues(const std::string& failure, const ChartRelease& release, const Repository& repository);

}  // namespace scalegate::lint
