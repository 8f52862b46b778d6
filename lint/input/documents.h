#pragma once

#include <vector>

#include "document/value.h"
#include "lint/input/source.h"

namespace scalegate::lint {

// The documents of a source, with positions. As for kubectl, a text that starts with a brace is JSON if it
// can be, one object or several in a row, and all else is YAML.
std::vector<Result<Value>> ParseDocuments(const Source& source);

// A value whose positions are in `source`.
struct Document {
  Value value;
  const Source* source;
};

// The documents in a string of the source, such as an inline patch. There are none if it does not parse.
// Unless it is a literal block, every part has the position of the string.
std::vector<Document> ParseEmbeddedYaml(const Value& text, const Source& source);

}  // namespace scalegate::lint
