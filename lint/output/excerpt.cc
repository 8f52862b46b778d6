#include "lint/output/excerpt.h"

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "lint/output/credentials.h"
#include "lint/output/line_scanning.h"

namespace scalegate::lint {
namespace {

constexpr size_t kMaxBefore = 100;
constexpr size_t kMaxAfter = 100;
// A longer line is minified JSON. Showing it for each finding would take quadratic time and help nobody.
constexpr size_t kMaxLineBytes = 4096;
// How far from a fault its document's kind is looked for.
constexpr uint32_t kMaxLinesToKind = 2000;

bool DeclaresSecret(std::string_view line) {
  line = Trim(line);
  return (line.starts_with("kind") || line.starts_with("- kind") || line.starts_with("\"kind\"")) &&
         line.find("Secret") != std::string_view::npos;
}

}  // namespace

std::optional<report::Excerpt> MakeExcerpt(const Source& source, Position position, Secrecy secrecy) {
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
  const size_t secret_length = secrecy == Secrecy::kSecret ? ScalarLength(line, value) : 0;

  // In place, so that `before` and `rest` see the stars too.
  std::ranges::copy(StarCredentials(line, secrecy == Secrecy::kPublic ? value : std::string::npos),
                    line.begin());
  std::fill_n(&line[value], secret_length, '*');

  std::string_view shown = before.substr(before.size() - std::min(before.size(), kMaxBefore));
  while (!shown.empty() && IsUtf8Continuation(shown.front())) shown.remove_prefix(1);
  const std::string lead = (shown.size() < before.size() ? "..." : "") + Printable(shown);
  const size_t width = std::clamp<size_t>(CountCharacters(Printable(rest.substr(0, marked))), 1, kMaxAfter);
  return report::Excerpt{lead + Printable(rest, kMaxAfter),
                         std::string(CountCharacters(lead), ' ') + '^' + std::string(width - 1, '~')};
}

bool IsInSecret(const Source& source, Position position) {
  for (const int64_t direction : {-1, 1}) {
    for (int64_t distance = 0; distance < kMaxLinesToKind; ++distance) {
      const std::string_view line = source.Line(static_cast<uint32_t>(position.line + direction * distance));
      if (line.starts_with("---")) break;
      if (DeclaresSecret(line)) return true;
    }
  }
  return false;
}

}  // namespace scalegate::lint
