#pragma once

#include <optional>

#include "lint/output/masker.h"
#include "report/results.h"
#include "resources/finding.h"

namespace scalegate::lint {

// Cuts a long line down to what is near the position. `secrecy` is that of the value at the position, or of
// the key there, and overrules the masker.
std::optional<report::Excerpt> MakeExcerpt(const Source& source, Position position, Masker& masker,
                                           Secrecy secrecy = Secrecy::kUnknown);

}  // namespace scalegate::lint
