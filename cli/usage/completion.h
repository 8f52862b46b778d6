#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/usage/command.h"

namespace scalegate::cli {

// It has no `run`, since it needs the other commands: RunCommandLine calls CompletionScript for it.
Command CompletionCommand();

// Nothing for an unknown shell.
std::optional<std::string> CompletionScript(std::span<const Command> commands, std::string_view shell);

}  // namespace scalegate::cli
