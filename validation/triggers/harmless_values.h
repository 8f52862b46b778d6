#pragma once

#include <string_view>

#include "validation/triggers/catalog/catalog.h"

// Which values of a trigger's metadata a message, an excerpt or a diff may repeat.
namespace scalegate::triggers {

// Only under a key that the catalog knows for the scaler and does not mark as secret or sensitive, and under
// a `FromEnv` key only if it looks like the name of a variable.
bool IsHarmlessValue(const ScalerCatalog& catalog, std::string_view type, std::string_view key,
                     std::string_view value);

// As `DB_PASSWORD`, `db-password` or `Db__Password`. Unlike `hunter2`, which would be a valid name too.
bool LooksLikeVariableName(std::string_view text);

}  // namespace scalegate::triggers
