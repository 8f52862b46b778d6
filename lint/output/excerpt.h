#pragma once

#include <optional>
#include <string>

#include "lint/input/source.h"
#include "report/results.h"
#include "resources/finding.h"

namespace scalegate::lint {

// Cuts a long line down to what is near the position, and stars out what may be a credential, since this ends
// up in CI logs. `secrecy` is that of the value at the position, or of the key there.
std::optional<report::Excerpt> MakeExcerpt(const Source& source, Position position,
                                           Secrecy secrecy = Secrecy::kUnknown);

// Whether the position is in the document of a Secret, where any line may hold a credential. It goes by the
// text, since the document may be broken.
bool IsInSecret(const Source& source, Position position);

}  // namespace scalegate::lint
