#pragma once

#include <string>

#include "validation/triggers/catalog/scaler_spec.h"

namespace scalegate::triggers {

// For `scalegate explain`: the scaler's releases, its parameters as a table, then its conditions.
std::string ExplainScaler(const ScalerSpec& spec);

}  // namespace scalegate::triggers
