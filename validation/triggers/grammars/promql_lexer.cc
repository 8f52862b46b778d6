#include "validation/triggers/grammars/promql_lexer.h"

#include <algorithm>

#include "base/text.h"

namespace scalegate::triggers {
namespace {

using Token = PromqlToken;

// MetricsQL also takes dots, any letter and backslash escapes in a name.
bool IsWordCharacter(char c) {
  return IsAlphanumeric(c) || c == '_' || c == ':' || c == '.' || c == '\\' ||
         static_cast<uint8_t>(c) >= 0x80;
}

}  // namespace

Token PromqlLexer::Next() {
  while ((rest_ = Trim(rest_)).starts_with('#'))
    rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
  if (rest_.empty()) return {Token::Type::kEnd, ""};
  const char first = rest_.front();
  if (first == '"' || first == '\'' || first == '`') return String(first);
  if (IsWordCharacter(first)) {
    size_t length = 0;
    while (length < rest_.size() && IsWordCharacter(rest_[length])) length += rest_[length] == '\\' ? 2 : 1;
    return Take(Token::Type::kWord, length);
  }
  for (const std::string_view match : {"=~", "!~", "!=", "="}) {
    if (rest_.starts_with(match)) return Take(Token::Type::kMatch, match.size());
  }
  return Take(Token::Type::kSymbol, 1);
}

Token PromqlLexer::String(char quote) {
  for (size_t at = 1; at < rest_.size(); at += rest_[at] == '\\' && quote != '`' ? 2 : 1) {
    if (rest_[at] == quote) return Take(Token::Type::kString, at + 1);
  }
  return Take(Token::Type::kOpenString, rest_.size());
}

Token PromqlLexer::Take(Token::Type type, size_t length) {
  const Token token = {type, rest_.substr(0, length)};
  rest_.remove_prefix(token.text.size());
  return token;
}

}  // namespace scalegate::triggers
