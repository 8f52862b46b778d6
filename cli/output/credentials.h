#pragma once

#include <string>
#include <string_view>

namespace scalegate::cli {

// A source line of the same length in bytes, with stars for what may be a credential: the value after a key
// such as `password:` or `token=`, and the password in an address. What `message` quotes is left, since a
// finding never quotes a credential.
std::string StarCredentials(std::string_view line, std::string_view message);

}  // namespace scalegate::cli
