#pragma once

#include <string>
#include <string_view>

namespace scalegate::lint {

// A source line of the same length in bytes, with stars for what may be a credential: the value after a key
// such as `password:` or `token=`, and the password in an address. The value at `public_offset` is known to
// be none.
std::string StarCredentials(std::string_view line, size_t public_offset = std::string_view::npos);

}  // namespace scalegate::lint
