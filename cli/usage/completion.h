#pragma once

#include <vector>

#include "cli/usage/command.h"

namespace scalegate::cli {

// It borrows the list that it completes, and reads it only when it runs, so it can be in that list itself.
Command CompletionCommand(const std::vector<Command>& commands);

}  // namespace scalegate::cli
