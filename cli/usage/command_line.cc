#include "cli/usage/command_line.h"

#include <algorithm>
#include <ostream>

#include <CLI/CLI.hpp>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include "base/text.h"
#include "base/version.h"
#include "base/wording.h"
#include "cli/usage/completion.h"
#include "report/layout.h"

namespace scalegate::cli {
namespace {

constexpr size_t kHelpColumn = 32;

void Store(const Option& option, const std::string& text) {
  const auto refuse = [&](std::string_view wanted) {
    throw CLI::ValidationError(fmt::format("--{} is {}, but must be {}", option.name, Quote(text), wanted));
  };
  if (const auto* parser = std::get_if<Parser>(&option.into)) {
    if (!parser->store(text)) refuse(parser->wanted);
  } else if (const auto* flag = std::get_if<bool*>(&option.into)) {
    if (!ParseGoBool(text).has_value()) refuse("true or false");
    **flag = ParseGoBool(text) == true;
  } else if (const auto* list = std::get_if<std::vector<std::string>*>(&option.into)) {
    (*list)->push_back(text);
  } else if (const auto* optional = std::get_if<std::optional<std::string>*>(&option.into)) {
    **optional = text;
  } else {
    *std::get<std::string*>(option.into) = text;
  }
}

// CLI11 indents a description's lines, but does not break them.
std::string Describe(std::string_view text) {
  return std::string(Trim(report::Wrap(text, 0, report::kWidth - kHelpColumn)));
}

void Declare(const Option& option, CLI::App& app) {
  const bool repeatable = std::holds_alternative<std::vector<std::string>*>(option.into);
  std::string help(option.help);
  if (!option.choices.empty()) help += ": " + report::Join(option.choices, ", ");
  if (!option.default_value.empty()) help += fmt::format(" (default: {})", option.default_value);
  if (repeatable) help += " (repeatable)";

  const std::string names =
      fmt::format("{}--{}", option.letter != '\0' ? fmt::format("-{},", option.letter) : "", option.name);
  CLI::Option* declared = option.value_name.empty() ? app.add_flag(names) : app.add_option(names);
  declared->description(Describe(help))->option_text(std::string(option.value_name));
  declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (!option.choices.empty()) {
    declared->check([&option](const std::string& text) {
      if (std::ranges::count(option.choices, text) > 0) return std::string();
      return fmt::format("{} is not a choice; {}", Quote(text), SuggestChoice(text, option.choices));
    });
  }
  if (!option.default_value.empty()) Store(option, std::string(option.default_value));
}

// CLI11 wants the words in reverse, and would misread two of kubectl's forms: `-o=json`, and `--name=` for an
// empty value.
std::vector<std::string> Prepare(std::span<const std::string> words) {
  std::vector<std::string> prepared;
  bool options_ended = false;
  for (const std::string& word : words) {
    options_ended = options_ended || word == "--";
    const size_t equals = word.find('=');
    if (!options_ended && word.starts_with('-') && (equals == 2 || equals == word.size() - 1)) {
      prepared.push_back(word.substr(0, equals));
      prepared.push_back(word.substr(equals + 1));
    } else {
      prepared.push_back(word);
    }
  }
  std::ranges::reverse(prepared);
  return prepared;
}

std::string DescribeUnknownOption(const Command& command, std::string_view word) {
  const std::string_view name = word.substr(0, word.find('='));
  std::vector<std::string_view> names;
  for (const Option& option : command.options) names.push_back(option.name);
  std::string message = fmt::format("{} has no option {}", command.name, Quote(name));
  if (const std::optional<std::string_view> meant = NearestMatch(name, names)) {
    message += fmt::format("; did you mean --{}?", *meant);
  } else if (name == "-f" && command.operands.name == "PATH") {
    message += "; name the files without it";
  }
  return message;
}

// Operands are not left to CLI11, which reads a word in brackets as a list.
void StoreOperands(const Command& command, const std::vector<std::string>& rest) {
  const Operands& wanted = command.operands;
  bool options_ended = false;
  for (const std::string& word : rest) {
    if (!options_ended && word.size() > 1 && word[0] == '-') {
      if (word != "--") throw CLI::ValidationError(DescribeUnknownOption(command, word));
      options_ended = true;
    } else if (wanted.into == nullptr || (!wanted.repeatable && !wanted.into->empty())) {
      throw CLI::ValidationError(fmt::format("{} does not expect {}", command.name, Quote(word)));
    } else {
      wanted.into->push_back(word);
    }
  }
  if (wanted.required && wanted.into->empty())
    throw CLI::ValidationError(fmt::format("{} needs a {}", command.name, wanted.name));
}

std::string Help(CLI::App& app, std::string_view examples, std::string_view program) {
  const std::string text = absl::StrReplaceAll(
      report::Indent(examples),
      {{"  scalegate ", fmt::format("  {} ", program)}, {"| scalegate ", fmt::format("| {} ", program)}});
  app.get_formatter()->column_width(kHelpColumn);
  app.get_formatter()->label("Positionals", "Arguments");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  return fmt::format("{}\n\nExamples:\n{}", Trim(app.help()), text);
}

std::string Overview(std::span<const Command> commands, std::string_view program) {
  CLI::App app("scalegate refuses autoscaling configuration that cannot work, at admission or offline.\n",
               std::string(program));
  app.set_help_flag("-h,--help", "Show this help, or after a command, that command's");
  app.add_flag("--version")->description("Show the version");
  app.require_subcommand(1);
  for (const Command& command : commands)
    app.add_subcommand(std::string(command.name), Describe(command.summary))->group("Commands");
  return Help(app,
              "# Before you push\nscalegate check deploy/\n"
              "# Before you install the webhook\nscalegate audit -A\n"
              "# After a rejection\nscalegate explain one-scaler-per-workload",
              program) +
         "\nExit status: 0 if nothing is denied, 1 if something is, 2 for wrong usage or unreadable input.\n";
}

Exit Print(const std::string& text, const Console& console) {
  console.out << text;
  return Exit::kOk;
}

bool AsksForHelp(std::string_view word) { return word == "-h" || word == "--help"; }

Exit Run(const Command& command, std::span<const std::string> words, bool help, const Console& console,
         std::string_view program) {
  CLI::App app(fmt::format("{}.\n{}", command.summary,
                           command.details.empty() ? "" : '\n' + report::Wrap(command.details)),
               fmt::format("{} {}", program, command.name));
  app.set_help_flag("-h,--help", "Show this help");
  for (const Option& option : command.options) Declare(option, app);
  if (help) {
    if (const Operands& operands = command.operands; !operands.name.empty()) {
      app.add_option(std::string(operands.name))
          ->description(Describe(operands.help))
          ->required(operands.required)
          ->expected(1, operands.repeatable ? -1 : 1);
    }
    return Print(Help(app, command.examples, program), console);
  }
  try {
    app.allow_extras()->parse(Prepare(words));
    for (const Option& option : command.options) {
      for (const std::string& text : app.get_option(fmt::format("--{}", option.name))->results())
        Store(option, text);
    }
    StoreOperands(command, app.remaining());
  } catch (const CLI::Error& error) {
    const bool lacks_value = dynamic_cast<const CLI::ArgumentMismatch*>(&error) != nullptr;
    console.Fail(lacks_value ? words.back() + " needs a value" : error.what());
    console.err << "See `" << app.get_name() << " --help`.\n";
    return Exit::kBadInput;
  }
  return command.run(console);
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

  const bool help = help_first || std::any_of(words.begin(), std::ranges::find(words, "--"), AsksForHelp);
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.name == words[0]) return Run(command, words.subspan(1), help, console, program);
    names.push_back(command.name);
  }
  if (words[0].starts_with('-'))
    return console.Fail("options follow the command, which is " + QuoteList(names));
  return console.Fail(
      fmt::format("{} is not a command; {}", Quote(words[0]), SuggestChoice(words[0], names)));
}

}  // namespace

Exit RunCommandLine(std::vector<Command> commands, std::span<const std::string> words, const Console& console,
                    std::string_view program) {
  commands.push_back(CompletionCommand(commands));
  try {
    const Exit exit = Dispatch(commands, words, console, program);
    // A full disk must not pass for a clean report.
    return console.out.flush() ? exit : console.Fail("the output could not be written");
  } catch (const std::exception& exception) {
    return console.Fail(fmt::format("internal error: {}", exception.what()));
  }
}

}  // namespace scalegate::cli
