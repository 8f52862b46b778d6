#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lint/fix/splice.h"
#include "resources/finding.h"

namespace scalegate::lint {

// The smallest change that makes an edit in the YAML or JSON of one object, whose lines end in LF. Nothing if
// the edit would go through an anchor, a merge key or a template, or would overwrite a field. The result is
// read back first: it means just what the edit asks for, and has lost no comment.
std::optional<std::vector<Splice>> SplicesFor(std::string_view text, Edit edit);

}  // namespace scalegate::lint
