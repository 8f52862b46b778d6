#pragma once

#include "cli/command.h"

namespace scalegate {

Command ServeCommand();

}  // namespace scalegate
