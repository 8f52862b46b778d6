#pragma once

#include <optional>
#include <string>

#include "base/result.h"
#include "lint/fix/fixer.h"

namespace scalegate::lint {

// A file's bytes before and after fixing.
struct FixedFile {
  std::string before;
  std::string after;
};

// Gives the fixed text the file's own encoding and line ends. An error if the file has invalid bytes, or
// has changed since it was checked.
Result<FixedFile> EncodeFix(const std::string& path, const FixedText& text);

// Replaces the file, or the one that a link points to, in one step. Keeps its mode, access list and group,
// and its owner if it may. A file with other hard links is an error.
std::optional<Error> ReplaceFile(const std::string& path, std::string_view bytes);

}  // namespace scalegate::lint
