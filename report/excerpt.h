#pragma once

#include <optional>
#include <string>

#include "lint/input/source.h"
#include "resources/finding.h"

namespace scalegate::report {

// A source line that is safe to print, and the marks that go under it.
struct Excerpt {
  std::string line;
  std::string marks;  // Such as `    ^~~~`.
};

// Cuts a long line down to what is near the position, and stars out what may be a credential, since this ends
// up in CI logs. `secrecy` is that of the value at the position, or of the key there.
std::optional<Excerpt> MakeExcerpt(const lint::Source& source, Position position,
                                   Secrecy secrecy = Secrecy::kUnknown);

// Whether the position is in the document of a Secret, where any line may hold a credential. It goes by the
// text, since the document may be broken.
bool IsInSecret(const lint::Source& source, Position position);

}  // namespace scalegate::report
