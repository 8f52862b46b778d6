#pragma once

#include "cli/command.h"

namespace scalegate {

Command CapacityCommand();

}  // namespace scalegate
