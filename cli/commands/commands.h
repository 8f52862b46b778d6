#pragma once

#include "cli/usage/command.h"

// Each is defined in the file of its name.
namespace scalegate::cli {

Command ServeCommand();
Command CheckCommand();
Command DefaultCommand();
Command RenderCommand();
Command ExplainCommand();
Command SimulateCommand();
Command TestCommand();
Command SchemaCommand();
Command AuditCommand();
Command WhyCommand();
Command CapacityCommand();

}  // namespace scalegate::cli
