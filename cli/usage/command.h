#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A subcommand as plain data, from which parsing, `--help` and shell completion all follow.
namespace scalegate::cli {

// The process's exit status.
enum class Exit : uint8_t {
  kOk = 0,
  kDenied = 1,    // Something was denied, or the server failed.
  kBadInput = 2,  // Usage, or input that cannot be read.
};

struct Option {
  std::string_view name;          // Without its dashes.
  char letter = '\0';             // The short form, if any.
  std::string_view value_name{};  // Empty for a switch. FILE and DIR complete as paths.
  std::string_view help{};
  std::string_view default_value{};
  std::vector<std::string_view> choices{};  // If any, other values are refused.
  bool repeatable = false;                  // Otherwise the last one given wins, as with kubectl.
};

// The words that are not options.
struct Operands {
  std::string_view name{};  // Empty if the command takes none. PATH completes as a path.
  std::string_view help{};
  bool required = false;
  bool repeatable = false;
  std::vector<std::string> (*suggestions)() = nullptr;  // For completion only.
};

// What one command line said. Asking for an option that the command lacks throws std::out_of_range.
class Arguments {
 public:
  struct Given {
    std::vector<std::string> values;  // A switch that is on has one.
    std::string default_value;
  };
  using Options = std::map<std::string_view, Given>;

  Arguments(Options options, std::vector<std::string> operands)
      : options_(std::move(options)), operands_(std::move(operands)) {}

  // Whether the user gave it. A default does not count.
  bool Has(std::string_view option) const { return !All(option).empty(); }
  // Its value, else its default, else empty.
  const std::string& Get(std::string_view option) const {
    const Given& given = options_.at(option);
    return given.values.empty() ? given.default_value : given.values.back();
  }
  const std::vector<std::string>& All(std::string_view option) const { return options_.at(option).values; }
  std::span<const std::string> operands() const { return operands_; }

 private:
  Options options_;
  std::vector<std::string> operands_;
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
  // The same line, for what the user should know but need not mend.
  void Note(std::string_view message) const;
};

// The texts are not copied, so they are literals.
struct Command {
  std::string_view name;
  std::string_view summary;  // One sentence, without its full stop.
  std::string_view details{};
  std::string_view examples{};  // Lines of shell, each after its comment, and not indented.
  Operands operands{};
  std::vector<Option> options{};
  Exit (*run)(const Arguments& arguments, const Console& console) = nullptr;
};

}  // namespace scalegate::cli
