#include "base/place.h"

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"

namespace scalegate {

std::string FormatPlace(std::string_view file, Position position) {
  // A place starts a line of output, and CI runners take a line that starts like this for a command.
  const bool looks_like_command = Trim(file).starts_with("::") || Trim(file).starts_with("##");
  const std::string name = (looks_like_command ? "./" : "") + Printable(file);
  return position.line == 0 ? name : fmt::format("{}:{}:{}", name, position.line, position.column);
}

}  // namespace scalegate
