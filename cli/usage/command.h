#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// A subcommand as plain data. CLI11 is slow to compile, so only command_line.cc hands this to it.
namespace scalegate::cli {

// The process's exit status.
enum class Exit : uint8_t {
  kOk = 0,
  kDenied = 1,    // Something was denied, or the server failed.
  kBadInput = 2,  // Usage, or input that cannot be read.
};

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

// The process's streams, or a test's. It borrows them.
struct Console {
  std::istream& in;
  std::ostream& out;
  std::ostream& err;
  bool color = false;            // For `out`: it is a terminal, and NO_COLOR is not set.
  bool err_is_terminal = false;  // So progress may be shown there.

  // Writes `scalegate: <message>` to `err` and returns kBadInput.
  Exit Fail(std::string_view message) const;
  // The same line, for what the user should know but need not fix.
  void Note(std::string_view message) const;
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
