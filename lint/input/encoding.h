#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

// Between a file's bytes and its text. Like kubectl, it goes by the byte order mark, and otherwise takes
// UTF-8.
namespace scalegate::lint {

// Without the byte order mark. Line ends, and bytes that are not UTF-8, are left as they are.
Result<std::string> ToUtf8(std::string bytes);

// The reverse, with the encoding and the byte order mark that the bytes of `like` have.
std::string FromUtf8(std::string_view text, std::string_view like);

// Ends each line with LF alone.
std::string NormalizeLineEnds(std::string text);

bool IsUtf16(std::string_view bytes);

}  // namespace scalegate::lint
