#pragma once

#include <optional>
#include <string>

#include "cli/input/source.h"

namespace scalegate::cli {

// A source line that is safe to print, and the marks that go under it.
struct Excerpt {
  std::string line;
  std::string marks;  // Such as `    ^~~~`.
};

// Cuts a long line down to what is near the position, and stars out what may be a credential, since this ends
// up in CI logs. `message` is printed beside it. With `is_secret`, the value at the position is one for
// certain.
std::optional<Excerpt> MakeExcerpt(const Source& source, Position position, std::string_view message = "",
                                   bool is_secret = false);

// Whether the position is in the document of a Secret, where any line may hold a credential. It goes by the
// text, since the document may be broken.
bool IsInSecret(const Source& source, Position position);

}  // namespace scalegate::cli
