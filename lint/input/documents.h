#pragma once

#include <vector>

#include "document/value.h"
#include "lint/input/source.h"

namespace scalegate::lint {

// The documents of a source, with positions. As for kubectl, a text that starts with a brace is JSON if it
// can be, one object or several in a row, and all else is YAML.
std::vector<Result<Value>> ParseDocuments(const Source& source);

}  // namespace scalegate::lint
