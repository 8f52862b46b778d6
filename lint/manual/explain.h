#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "validation/triggers/catalog/catalog.h"

// The pages of `scalegate explain`, as plain text.
namespace scalegate::lint {

// Every rule, scaler and kind, each with its sentence.
std::string ExplainIndex(const triggers::ScalerCatalog& catalog);

// A topic is a rule's id, a scaler's type or a part of it, a kind, the end of a field's path, or a key of a
// trigger's metadata.
Result<std::string> ExplainTopic(std::string_view topic, const triggers::ScalerCatalog& catalog,
                                 KedaRelease release);

// For completion and suggestions: rules, scalers, kinds and the names of fields.
std::vector<std::string_view> ListTopics(const triggers::ScalerCatalog& catalog);

}  // namespace scalegate::lint
