#pragma once

#include "cli/usage/command.h"

namespace scalegate::cli {

Command ServeCommand();

}  // namespace scalegate::cli
