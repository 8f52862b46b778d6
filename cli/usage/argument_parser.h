#pragma once

#include <span>
#include <string>

#include "base/result.h"
#include "cli/usage/command.h"

namespace scalegate::cli {

// `words` are those after the command's name. The result borrows the names of the command's options.
Result<Arguments> ParseArguments(const Command& command, std::span<const std::string> words);

}  // namespace scalegate::cli
