#pragma once

#include "cli/usage/command.h"

namespace scalegate {

Command ServeCommand();

}  // namespace scalegate
