#pragma once

#include <cstdint>
#include <iosfwd>
#include <string_view>

namespace scalegate::report {

// The process's exit status.
enum class Exit : uint8_t {
  kOk = 0,
  kDenied = 1,    // Something was denied, or the server failed.
  kBadInput = 2,  // Usage, or input that cannot be read.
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

}  // namespace scalegate::report
