#include "report/xml.h"

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"

namespace scalegate::report {

std::string EscapeXml(std::string_view text) {
  const std::string printable = Printable(text);
  std::string escaped;
  for (std::string_view rest = printable; !rest.empty();) {
    const char32_t point = TakeCodePoint(rest);
    if (point == '<' || point == '>' || point == '&' || point == '"') {
      escaped += fmt::format("&#{};", static_cast<int>(point));
    } else {
      AppendUtf8(escaped, point == 0xFFFE || point == 0xFFFF ? kReplacementCharacter : point);
    }
  }
  return escaped;
}

}  // namespace scalegate::report
