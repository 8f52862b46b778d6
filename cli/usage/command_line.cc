#include "cli/usage/command_line.h"

#include <algorithm>
#include <ostream>

#include <fmt/core.h>

#include "base/wording.h"
#include "cli/usage/argument_parser.h"
#include "cli/usage/completion.h"
#include "cli/usage/help.h"
#include "cli/version.h"

namespace scalegate::cli {
namespace {

bool AsksForHelp(std::string_view word) { return word == "-h" || word == "--help"; }

Exit Print(const std::string& text, const Console& console) {
  console.out << text;
  return Exit::kOk;
}

Exit RefuseCommand(std::span<const Command> commands, std::string_view word, const Console& console) {
  std::vector<std::string_view> names;
  for (const Command& command : commands) names.push_back(command.name);
  if (word.starts_with('-')) return console.Fail("options follow the command, which is " + QuoteList(names));
  return console.Fail(fmt::format("{} is not a command; {}", Quote(word), SuggestChoice(word, names)));
}

Exit Dispatch(std::span<const Command> commands, std::span<const std::string> words, const Console& console,
              std::string_view program) {
  if (words.empty()) {
    console.err << Overview(commands, program);
    return Exit::kBadInput;
  }
  if (words[0] == "--version" || words[0] == "version")
    return Print(fmt::format("scalegate {}\n", kVersion), console);
  const bool help_first = words[0] == "help" || AsksForHelp(words[0]);
  if (help_first) words = words.subspan(1);
  if (words.empty()) return Print(Overview(commands, program), console);

  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end()) return RefuseCommand(commands, words[0], console);
  if (help_first || std::any_of(words.begin(), std::ranges::find(words, "--"), AsksForHelp)) {
    return Print(Help(*command, program), console);
  }
  const Result<Arguments> arguments = ParseArguments(*command, words.subspan(1));
  if (!arguments) {
    console.Fail(arguments.error().message);
    console.err << "See `" << program << ' ' << command->name << " --help`.\n";
    return Exit::kBadInput;
  }
  if (command->run != nullptr) return command->run(*arguments, console);
  const std::string& shell = arguments->operands().front();
  const std::optional<std::string> script = CompletionScript(commands, shell);
  return script ? Print(*script, console)
                : console.Fail(fmt::format("there is no completion for {}; use {}", Quote(shell),
                                           command->operands.help));
}

}  // namespace

Exit RunCommandLine(std::vector<Command> commands, std::span<const std::string> words, const Console& console,
                    std::string_view program) {
  commands.push_back(CompletionCommand());
  try {
    const Exit exit = Dispatch(commands, words, console, program);
    // A full disk must not pass for a clean report.
    return console.out.flush() ? exit : console.Fail("the output could not be written");
  } catch (const std::exception& exception) {
    return console.Fail(fmt::format("internal error: {}", exception.what()));
  }
}

}  // namespace scalegate::cli
