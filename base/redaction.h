#pragma once

#include <string>
#include <string_view>

namespace scalegate {

// Text from KEDA, a driver or a server behind it, without what may be a credential: their errors repeat the
// address or the value that they failed on. Whatever is quoted becomes `"..."`, and every word with `://` or
// `@`, or after `Bearer` or `Basic`, becomes `...`. The text ends at a pair such as `password=`. The result
// still needs Printable.
std::string RedactDriverText(std::string_view text);

}  // namespace scalegate
