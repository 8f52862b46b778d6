#pragma once

#include "document/value.h"
#include "document/yaml/events.h"

namespace scalegate::yaml {

// Reads a document, and resolves its aliases and merge keys. Null if it is empty. The copies that aliases
// take are paid from `copy_budget`, in values, which a text's documents share.
Result<Value> BuildDocument(EventReader& events, size_t& copy_budget);

}  // namespace scalegate::yaml
