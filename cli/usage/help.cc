#include "cli/usage/help.h"

#include <fmt/core.h>

#include "cli/usage/layout.h"

namespace scalegate::cli {
namespace {

constexpr std::string_view kExitStatus =
    "Exit status: 0 if nothing is denied, 1 if something is, 2 for wrong usage or unreadable input.\n";

std::string Examples(std::string_view examples, std::string_view program) {
  constexpr std::string_view kName = "scalegate ";
  std::string text = Indent(examples);
  for (size_t at = text.find(kName); at != std::string::npos; at = text.find(kName, at + program.size())) {
    if (text.compare(at - 2, 2, "  ") == 0 || text.compare(at - 2, 2, "| ") == 0)
      text.replace(at, kName.size() - 1, program);
  }
  return "\nExamples:\n" + text;
}

Definition Describe(const Option& option) {
  Definition row{
      fmt::format("{} --{}", option.letter != '\0' ? fmt::format("-{},", option.letter) : "   ", option.name),
      std::string(option.help)};
  if (!option.value_name.empty()) row.term.append(" ").append(option.value_name);
  if (!option.choices.empty()) row.text += ": " + Join(option.choices, ", ");
  if (!option.default_value.empty()) row.text += fmt::format(" (default: {})", option.default_value);
  if (option.repeatable) row.text += " (repeatable)";
  return row;
}

std::string Synopsis(const Operands& operands) {
  if (operands.name.empty()) return "";
  const std::string words = fmt::format("{}{}", operands.name, operands.repeatable ? "..." : "");
  return operands.required ? " " + words : " [" + words + "]";
}

}  // namespace

std::string Overview(std::span<const Command> commands, std::string_view program) {
  std::vector<Definition> rows;
  for (const Command& command : commands)
    rows.push_back({std::string(command.name), std::string(command.summary)});
  return fmt::format(
      "scalegate refuses autoscaling configuration that cannot work, at admission or offline.\n\n"
      "Usage: {0} COMMAND [OPTION...]\n\nCommands:\n{1}\nOptions:\n{2}{3}\n{4}",
      program, Columns(rows),
      Columns({{"-h, --help", "Show this help, or after a command, that command's"},
               {"    --version", "Show the version"}}),
      Examples("# Before you push\nscalegate check deploy/\n"
               "# Before you install the webhook\nscalegate audit -A\n"
               "# After a rejection\nscalegate explain one-scaler-per-workload",
               program),
      kExitStatus);
}

std::string Help(const Command& command, std::string_view program) {
  std::string text = fmt::format("{}.\n\nUsage: {} {} [OPTION...]{}\n", command.summary, program,
                                 command.name, Synopsis(command.operands));
  if (!command.details.empty()) text += '\n' + Wrap(command.details);
  if (!command.operands.name.empty()) {
    text += "\nArguments:\n" +
            Columns({{std::string(command.operands.name), std::string(command.operands.help)}});
  }
  std::vector<Definition> rows;
  for (const Option& option : command.options) rows.push_back(Describe(option));
  rows.push_back({"-h, --help", "Show this help"});
  text += "\nOptions:\n" + Columns(rows);
  if (!command.examples.empty()) text += Examples(command.examples, program);
  return text;
}

}  // namespace scalegate::cli
