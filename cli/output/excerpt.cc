#include "cli/output/excerpt.h"

#include <algorithm>

#include "resources/text.h"
#include "resources/wording.h"

namespace scalegate {
namespace {

constexpr size_t kMaxBefore = 100;
constexpr size_t kMaxAfter = 100;
// A longer line is minified JSON. Showing it for each finding would take quadratic time and help nobody.
constexpr size_t kMaxLineBytes = 4096;
constexpr size_t kNone = std::string_view::npos;

// The length of the quoted or plain scalar that starts `text`.
size_t ScalarLength(std::string_view text, bool in_flow) {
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
  text = text.substr(0, std::min(text.find(" #"), in_flow ? text.find_first_of(",]}") : kNone));
  return text.find_last_not_of(' ') + 1;
}

bool InFlow(std::string_view before) { return before.find_first_of("[{") != kNone; }

bool NamesCredential(std::string_view key) {
  const std::string name = Lower(key);
  constexpr std::string_view kEndings[] = {"password",   "passwd",           "pwd",          "token",
                                           "secret",     "apikey",           "appkey",       "accesskey",
                                           "secretkey",  "privatekey",       "accountkey",   "credentials",
                                           "connection", "connectionstring", "authorization"};
  // A volume's `secret` is a name.
  return name != "secret" &&
         std::ranges::any_of(kEndings, [&](std::string_view ending) { return name.ends_with(ending); });
}

void Star(std::string& line, size_t start, size_t length) {
  const std::string_view value = std::string_view(line).substr(start, length);
  // A reference only names a Secret.
  if (value.substr(0, 3).find("{{") != kNone || value.starts_with('{')) return;
  std::fill_n(line.begin() + static_cast<ptrdiff_t>(start), value.size(), '*');
}

// After `password:` or `token=` and the like, and before the `@` of an address. Lengths stay as they are.
void StarCredentials(std::string& line) {
  for (size_t index = 0; index < line.size(); ++index) {
    const std::string_view before = std::string_view(line).substr(0, index);
    if (line[index] == '@') {
      const size_t scheme = before.rfind("//");
      const size_t start = std::max(scheme == kNone ? 0 : scheme + 2, before.find_last_of(" \"'") + 1);
      if (const size_t colon = before.find(':', start); colon != kNone)
        Star(line, colon + 1, index - colon - 1);
    }
    if (line[index] != ':' && line[index] != '=') continue;
    const std::string_view name = before.substr(0, before.find_last_not_of(" \"'") + 1);
    const size_t key_start = name.find_last_of(" \"'{,;&?") + 1;
    const size_t start = line.find_first_not_of(' ', index + 1);
    if (start == kNone || !NamesCredential(name.substr(key_start))) continue;
    const std::string_view rest = std::string_view(line).substr(start);
    Star(line, start, line[index] == '=' ? rest.find_first_of(" ;&\"'") : ScalarLength(rest, InFlow(before)));
  }
}

size_t CountCharacters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, IsUtf8Continuation);
}

}  // namespace

std::optional<Excerpt> MakeExcerpt(const Source& source, Position position, bool is_secret) {
  const std::string_view written = source.Line(position.line);
  if (written.size() > kMaxLineBytes || Trim(written).empty()) return std::nullopt;
  std::string line(written);
  std::ranges::replace(line, '\t', ' ');
  const size_t offset = line.size() - source.From(position).size();
  const std::string_view before = std::string_view(line).substr(0, offset);
  const std::string_view rest = std::string_view(line).substr(offset);
  const size_t length = ScalarLength(rest, InFlow(before));
  // A plain key ends at its colon.
  const bool is_plain = !rest.starts_with('"') && !rest.starts_with('\'');
  const size_t marked =
      is_plain ? std::min({length, rest.find(": "), rest.size() - (rest.ends_with(':') ? 1 : 0)}) : length;

  // `before` and `rest` see the stars too.
  StarCredentials(line);
  if (is_secret) Star(line, offset, length);

  std::string_view shown = before.substr(before.size() - std::min(before.size(), kMaxBefore));
  while (!shown.empty() && IsUtf8Continuation(shown.front())) shown.remove_prefix(1);
  const std::string lead = (shown.size() < before.size() ? "..." : "") + Printable(shown);
  const size_t width = std::clamp<size_t>(CountCharacters(Printable(rest.substr(0, marked))), 1, kMaxAfter);
  return Excerpt{lead + Printable(rest, kMaxAfter),
                 std::string(CountCharacters(lead), ' ') + '^' + std::string(width - 1, '~')};
}

}  // namespace scalegate
