#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "cli/usage/command.h"
#include "document/value.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::cli {

// The ScalingPolicies of files, folders or `-`. No API server has seen them, so they are checked first, and
// their findings go to standard error. It fails if one would be denied, or if there is none.
Result<std::vector<Value>> LoadPolicyFiles(std::span<const std::string> paths,
                                           const triggers::ScalerCatalog& catalog, const Console& console);

}  // namespace scalegate::cli
