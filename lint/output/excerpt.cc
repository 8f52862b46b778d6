#include "lint/output/excerpt.h"

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"

namespace scalegate::lint {
namespace {

constexpr size_t kMaxBefore = 100;
constexpr size_t kMaxAfter = 100;
// A longer line is minified JSON. Showing it for each finding would take quadratic time and help nobody.
constexpr size_t kMaxLineBytes = 4096;

// The length of the quoted or plain scalar that starts at `offset`, in a line that may be broken.
size_t ScalarLength(std::string_view line, size_t offset) {
  std::string_view text = line.substr(offset);
  if (text.starts_with('"') || text.starts_with('\'')) {
    for (size_t index = 1; index < text.size(); ++index) {
      const bool escapes = text[0] == '"' ? text[index] == '\\' : text.substr(index, 2) == "''";
      if (escapes) {
        ++index;
      } else if (text[index] == text[0]) {
        return index + 1;
      }
    }
    return text.size();
  }
  const bool in_flow = line.find_first_of("[{") < offset;
  text = text.substr(0, std::min(text.find(" #"), in_flow ? text.find_first_of(",]}") : text.size()));
  return text.find_last_not_of(' ') + 1;
}

}  // namespace

std::optional<report::Excerpt> MakeExcerpt(const Source& source, Position position, Masker& masker,
                                           Secrecy secrecy) {
  const std::string_view written = source.Line(position.line);
  if (written.size() > kMaxLineBytes || Trim(written).empty()) return std::nullopt;
  std::string line(written);
  std::ranges::replace(line, '\t', ' ');
  const size_t offset = line.size() - source.From(position).size();
  const std::string_view before = std::string_view(line).substr(0, offset);
  const std::string_view rest = std::string_view(line).substr(offset);
  const size_t length = ScalarLength(line, offset);
  // A plain key ends at its colon.
  const bool is_plain = !rest.starts_with('"') && !rest.starts_with('\'');
  const size_t marked =
      is_plain ? std::min({length, rest.find(": "), rest.size() - (rest.ends_with(':') ? 1 : 0)}) : length;

  const size_t value = rest.substr(marked).starts_with(':')
                           ? std::min(line.size(), line.find_first_not_of(' ', offset + marked + 1))
                           : offset;
  const size_t value_length = ScalarLength(line, value);

  std::string masked(masker.Line(source, position.line));
  std::ranges::replace(masked, '\t', ' ');
  if (secrecy == Secrecy::kSecret) masked.replace(value, value_length, value_length, '*');
  // A field of YAML or JSON that is written in quotes has the place of that whole text, with all else in it.
  const std::string_view scalar = std::string_view(line).substr(value, value_length);
  const bool holds_fields =
      scalar.find(": ") != std::string_view::npos || scalar.find("\":") != std::string_view::npos;
  if (secrecy == Secrecy::kPublic && !holds_fields)
    masked.replace(value, value_length, line, value, value_length);
  std::ranges::copy(masked, line.begin());  // In place, so that `before` and `rest` see the stars too.

  std::string_view shown = before.substr(before.size() - std::min(before.size(), kMaxBefore));
  while (!shown.empty() && IsUtf8Continuation(shown.front())) shown.remove_prefix(1);
  const std::string lead = (shown.size() < before.size() ? "..." : "") + Printable(shown);
  const size_t width = std::clamp<size_t>(CountCharacters(Printable(rest.substr(0, marked))), 1, kMaxAfter);
  return report::Excerpt{lead + Printable(rest, kMaxAfter),
                         std::string(CountCharacters(lead), ' ') + '^' + std::string(width - 1, '~')};
}

}  // namespace scalegate::lint
