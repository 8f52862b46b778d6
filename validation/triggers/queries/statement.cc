#include "validation/triggers/queries/statement.h"

#include <algorithm>

#include "base/text.h"

namespace scalegate::triggers {
namespace {

constexpr size_t kNpos = std::string_view::npos;

bool IsWordCharacter(char c) { return IsAlphanumeric(c) || c == '_' || c == '.'; }

// The length of the comment, string, word or symbol that the text starts with. npos if it is left open.
size_t TokenLength(std::string_view text, std::string_view line_comment) {
  const auto past = [&](std::string_view end, size_t from) {
    const size_t at = text.find(end, from);
    return at == kNpos ? at : at + end.size();
  };
  if (text.starts_with(line_comment)) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return past("*/", 2);
  if (text.front() == '\'' || text.front() == '"' || text.front() == '`') return past(text.substr(0, 1), 1);
  return std::max<size_t>(std::ranges::find_if_not(text, IsWordCharacter) - text.begin(), 1);
}

}  // namespace

std::vector<StatementPart> SplitStatement(std::string_view statement, std::string_view line_comment) {
  std::vector<StatementPart> parts;
  int depth = 0;
  const char* arguments = nullptr;
  while (!(statement = Trim(statement)).empty()) {
    const size_t length = TokenLength(statement, line_comment);
    if (length == kNpos) return {};
    const std::string_view token = statement.substr(0, length);
    statement.remove_prefix(length);
    if (token.starts_with(line_comment) || token.starts_with("/*")) continue;
    if (token == "(" || token == "[") {
      if (depth++ == 0) arguments = token.end();
    } else if (token == ")" || token == "]") {
      if (--depth < 0) return {};
      if (depth > 0) continue;
      if (parts.empty() || parts.back().has_brackets || !IsWordCharacter(parts.back().text.front()))
        parts.emplace_back();
      parts.back().arguments = {arguments, token.begin()};
      parts.back().has_brackets = true;
    } else if (depth == 0) {
      parts.push_back({Lower(token)});
    }
  }
  return depth == 0 ? parts : std::vector<StatementPart>();
}

}  // namespace scalegate::triggers
