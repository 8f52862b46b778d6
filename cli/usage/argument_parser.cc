// The one file that includes CLI11.
#include "cli/usage/argument_parser.h"

#include <algorithm>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"

namespace scalegate::cli {
namespace {

CLI::Option* Declare(CLI::App& app, const Option& option) {
  const std::string names =
      fmt::format("{}--{}", option.letter != '\0' ? fmt::format("-{},", option.letter) : "", option.name);
  CLI::Option* declared = option.value_name.empty() ? app.add_flag(names) : app.add_option(names);
  return declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

// In the reverse order that CLI11 wants, with two of kubectl's forms that it would misread: `-o=json`, and
// `--name=` for an empty value.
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

Result<Arguments::Given> Collect(const Option& option, std::vector<std::string> values) {
  if (!option.repeatable && values.size() > 1) values.erase(values.begin(), values.end() - 1);
  for (const std::string& value : values) {
    if (option.value_name.empty() && !ParseGoBool(value).has_value()) {
      return Error{fmt::format("--{} takes no value but true or false", option.name)};
    }
    if (!option.choices.empty() && std::ranges::find(option.choices, value) == option.choices.end()) {
      return Error{fmt::format("--{} cannot be {}; {}", option.name, Quote(value),
                               SuggestChoice(value, option.choices))};
    }
  }
  if (option.value_name.empty() && !values.empty() && ParseGoBool(values.back()) == false) values.clear();
  return Arguments::Given{std::move(values), std::string(option.default_value)};
}

Error UnknownOption(const Command& command, std::string_view word) {
  const std::string_view name = word.substr(0, word.find('='));
  std::vector<std::string_view> names;
  for (const Option& option : command.options) names.push_back(option.name);
  std::string message = fmt::format("{} has no option {}", command.name, Quote(name));
  if (const std::optional<std::string_view> meant = NearestMatch(name, names)) {
    message += fmt::format("; did you mean --{}?", *meant);
  } else if (name == "-f" && command.operands.name == "PATH") {
    message += "; name the files without it";
  }
  return {message};
}

Result<std::vector<std::string>> CollectOperands(const Command& command,
                                                 const std::vector<std::string>& rest) {
  std::vector<std::string> operands;
  bool options_ended = false;
  for (const std::string& word : rest) {
    if (options_ended || word.size() < 2 || word[0] != '-') {
      operands.push_back(word);
    } else if (word == "--") {
      options_ended = true;
    } else {
      return UnknownOption(command, word);
    }
  }
  const Operands& wanted = command.operands;
  if (operands.empty() && wanted.required)
    return Error{fmt::format("{} needs a {}", command.name, wanted.name)};
  const size_t most = wanted.name.empty() ? 0 : 1;
  if (!wanted.repeatable && operands.size() > most) {
    return Error{fmt::format("{} does not expect {}", command.name, Quote(operands[most]))};
  }
  return operands;
}

}  // namespace

Result<Arguments> ParseArguments(const Command& command, std::span<const std::string> words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<CLI::Option*> declared;
  for (const Option& option : command.options) declared.push_back(Declare(app, option));
  try {
    app.parse(Prepare(words));
  } catch (const CLI::ArgumentMismatch&) {
    return Error{fmt::format("{} needs a value", Printable(words.back()))};
  } catch (const CLI::Error& error) {
    return Error{error.what()};
  }
  Result<std::vector<std::string>> operands = CollectOperands(command, app.remaining());
  if (!operands) return operands.error();
  Arguments::Options options;
  for (size_t index = 0; index < declared.size(); ++index) {
    Result<Arguments::Given> given = Collect(command.options[index], declared[index]->results());
    if (!given) return given.error();
    options.emplace(command.options[index].name, std::move(*given));
  }
  return Arguments(std::move(options), std::move(*operands));
}

}  // namespace scalegate::cli
