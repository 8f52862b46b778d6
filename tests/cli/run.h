#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "cli/commands/commands.h"
#include "cli/usage/command_line.h"
#include "document/json/json.h"
#include "tests/e2e/process.h"

namespace scalegate::cli {

// Runs a command line in this process.
inline e2e::Output Cli(const std::vector<std::string>& words, const std::string& input = "",
                       bool color = false) {
  std::istringstream in(input);
  std::ostringstream out;
  std::ostringstream err;
  const Exit exit = RunCommandLine({CheckCommand(), DefaultCommand(), RenderCommand(), ExplainCommand(),
                                    SchemaCommand(), AuditCommand(), WhyCommand(), SimulateCommand()},
                                   words, {in, out, err, color});
  return {static_cast<int>(exit), out.str(), err.str()};
}

inline Value CheckAsJson(const std::string& input) {
  return *ParseJson(Cli({"check", "-o", "json", "-"}, input).out);
}

inline std::string Sample(const std::string& name) { return e2e::ReadText("tests/cli/samples/" + name); }

inline std::string Replace(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

}  // namespace scalegate::cli

#define EXPECT_HAS(text, part) EXPECT_NE(std::string_view(text).find(part), std::string_view::npos) << (text)
#define EXPECT_LACKS(text, part) \
  EXPECT_EQ(std::string_view(text).find(part), std::string_view::npos) << (text)
