#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "report/console.h"

// A subcommand as plain data. CLI11 is slow to compile, so only command_line.cc hands this to it.
namespace scalegate::cli {

using report::Console;
using report::Exit;

// Converts and stores the value of an option that is not plain text.
struct Parser {
  std::string wanted;  // Ends the error `--name is "x", but must be ...`.
  std::function<bool(const std::string& text)> store;
};

struct Option {
  std::string_view name;          // Without its dashes.
  char letter = '\0';             // The short form, if any.
  std::string_view value_name{};  // Empty for a switch. FILE and DIR complete as paths.
  std::string_view help{};
  std::string_view default_value{};
  std::vector<std::string_view> choices{};  // If any, other values are refused.
  // A list takes every value given. Otherwise the last one wins, as with kubectl.
  std::variant<bool*, std::string*, std::optional<std::string>*, std::vector<std::string>*, Parser> into{};
};

// Makes `option` store an enum. Its choices must be in the order of the enum's values.
template <typename Enum>
Option EnumOption(Enum& into, Option option) {
  const auto store = [&into, choices = option.choices](const std::string& text) {
    into = static_cast<Enum>(std::ranges::find(choices, text) - choices.begin());
    return true;
  };
  option.into = Parser{"", store};
  return option;
}

// The words that are not options.
struct Operands {
  std::string_view name{};  // Empty if the command takes none. PATH completes as a path.
  std::string_view help{};
  bool required = false;
  bool repeatable = false;
  std::vector<std::string> (*suggestions)() = nullptr;  // For completion only.
  std::vector<std::string>* into = nullptr;
};

// The texts are not copied, so they are literals. A command runs once.
struct Command {
  std::string_view name;
  std::string_view summary;  // One sentence, without its full stop.
  std::string_view details{};
  std::string_view examples{};  // Lines of shell, each after its comment, and not indented.
  Operands operands{};
  std::vector<Option> options{};
  std::function<Exit(const Console& console)> run{};  // Owns what the operands and options store into.
};

// A Command's `run`, for a function of the flags that its options store into.
template <typename Flags, typename Function>
std::function<Exit(const Console&)> RunWith(std::shared_ptr<Flags> flags, Function run) {
  return [flags, run](const Console& console) { return run(*flags, console); };
}

}  // namespace scalegate::cli
