#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "base/result.h"
#include "document/value.h"
#include "validation/triggers/catalog/scaler_spec.h"

namespace scalegate::triggers {

// The document of a group, by name.
using GroupFinder = std::function<std::optional<Value>(std::string_view name)>;

// Reads a `scaler:` document of a catalog, for one release. Strict: a misspelt key or name is an error.
Result<ScalerSpec> ReadScaler(const Value& document, const GroupFinder& find_group, KedaRelease release);

}  // namespace scalegate::triggers
