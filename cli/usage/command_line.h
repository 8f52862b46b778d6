#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cli/usage/command.h"

namespace scalegate::cli {

// Runs the command that `words` name, which are the arguments after the program's own name. It adds
// `completion`, `--help` and `--version`. `program` is what the user typed to start it, for help texts.
Exit RunCommandLine(std::vector<Command> commands, std::span<const std::string> words, const Console& console,
                    std::string_view program = "scalegate");

}  // namespace scalegate::cli
