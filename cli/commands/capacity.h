#pragma once

#include "cli/usage/command.h"

namespace scalegate {

Command CapacityCommand();

}  // namespace scalegate
