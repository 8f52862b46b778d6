#include "lint/output/credentials.h"

#include <algorithm>

#include "base/credentials.h"
#include "base/text.h"
#include "lint/output/line_scanning.h"

namespace scalegate::lint {
namespace {

constexpr size_t kNone = std::string_view::npos;

std::string_view Unquote(std::string_view value) {
  value.remove_prefix(std::min(value.size(), value.find_first_not_of("\"'")));
  return value.substr(0, value.find_last_not_of("\"'") + 1);
}

// Errs towards yes: stars cost a look at the file, and a leak costs the credential.
bool MayBeCredential(std::string_view key, std::string_view value) {
  // A nested map has keys of its own, and a reference only names a Secret.
  if (value.starts_with('{') || value.starts_with('[')) return false;
  if (Unquote(value).starts_with("{{") && Unquote(value).ends_with("}}")) return false;
  const std::string name = Lower(key);
  // A volume's `secret` and a reference's `key` are names.
  if (name == "secret" || name == "key") return false;
  // A variable's value may be anything. A short one is a trigger's target.
  constexpr size_t kLongestTarget = 4;
  if (name == "value") return Unquote(value).size() > kLongestTarget;
  return MayNameCredential(key);
}

// The part of the line to star because of the colon or equals sign at `index`, if any.
std::string_view AfterKey(std::string_view line, size_t index) {
  const std::string_view before = line.substr(0, index);
  const std::string_view name = before.substr(0, before.find_last_not_of(" \"'") + 1);
  const size_t start = line.find_first_not_of(' ', index + 1);
  if (start == kNone) return {};
  const std::string_view rest = line.substr(start);
  const std::string_view value =
      rest.substr(0, line[index] == '=' && Unquote(rest).data() == rest.data() ? rest.find_first_of(";&\"'")
                                                                               : ScalarLength(line, start));
  return MayBeCredential(name.substr(name.find_last_of(" \"'{,;&?") + 1), value) ? value : std::string_view();
}

// The same for the `@` at `index`, as in `amqp://user:password@host` or `user:password@tcp(host)`.
std::string_view BeforeHost(std::string_view line, size_t index) {
  const std::string_view before = line.substr(0, index);
  const size_t scheme = before.rfind("://");
  const size_t colon = before.find(':', scheme != kNone ? scheme + 1 : before.find_last_of(" \"'") + 1);
  return colon != kNone ? before.substr(colon + 1) : std::string_view();
}

}  // namespace

std::string StarCredentials(std::string_view line, size_t public_offset) {
  std::string starred(line);
  for (size_t index = line.find_first_of(":=@"); index != kNone;
       index = line.find_first_of(":=@", index + 1)) {
    const std::string_view found = line[index] == '@' ? BeforeHost(line, index) : AfterKey(line, index);
    if (found.empty()) continue;
    const auto offset = static_cast<size_t>(found.data() - line.data());
    if (offset != public_offset) starred.replace(offset, found.size(), found.size(), '*');
  }
  return starred;
}

}  // namespace scalegate::lint
