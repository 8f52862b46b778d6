#include <cstdlib>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/usage/command_line.h"

namespace scalegate::cli {
namespace {

std::string_view Environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Exit Main(std::string_view path, const std::vector<std::string>& words) {
  const Console console{
      .in = std::cin,
      .out = std::cout,
      .err = std::cerr,
      .color = isatty(STDOUT_FILENO) == 1 && Environment("NO_COLOR").empty() && Environment("TERM") != "dumb",
      .err_is_terminal = isatty(STDERR_FILENO) == 1 && Environment("TERM") != "dumb",
  };
  std::vector<Command> commands = {
      ServeCommand(),   CheckCommand(),    DefaultCommand(),  RenderCommand(),
      ExplainCommand(), SimulateCommand(), SchemaCommand(),   TestCommand(),
      AuditCommand(),   WhyCommand(),      CapacityCommand(),
  };
  return RunCommandLine(std::move(commands), words, console,
                        path.ends_with("kubectl-scalegate") ? "kubectl scalegate" : "scalegate");
}

}  // namespace
}  // namespace scalegate::cli

int main(int argc, char** argv) {
  return static_cast<int>(argc > 0 ? scalegate::cli::Main(argv[0], {argv + 1, argv + argc})
                                   : scalegate::cli::Exit::kBadInput);
}
