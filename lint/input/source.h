#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "base/place.h"
#include "base/result.h"

namespace scalegate::lint {

inline constexpr size_t kMaxInputBytes = size_t{256} << 20;

Result<std::string> ReadBytesOfFile(const std::string& path);

// The text of a stream or a file as UTF-8, with no byte order mark and with LF alone ending its lines.
// A byte that is not UTF-8 becomes U+FFFD, and `bad_line` gets the line of the first.
Result<std::string> ReadText(std::istream& stream, uint32_t* bad_line = nullptr);
Result<std::string> ReadTextFile(const std::string& path, uint32_t* bad_line = nullptr);

// An input's name and text, kept so that findings can show their lines. Immutable.
class Source {
 public:
  Source(std::string name, std::string text);

  const std::string& name() const { return name_; }
  const std::string& text() const { return text_; }

  // Without its line break. Empty if there is no such line.
  std::string_view Line(uint32_t line) const;
  // The rest of the line, from a position on.
  std::string_view From(Position position) const;

 private:
  std::string name_;
  std::string text_;
  std::vector<uint32_t> line_starts_;
};

struct Location {
  const Source* source = nullptr;
  Position position{};
};

}  // namespace scalegate::lint
