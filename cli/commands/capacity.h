#pragma once

#include "cli/usage/command.h"

namespace scalegate::cli {

Command CapacityCommand();

}  // namespace scalegate::cli
