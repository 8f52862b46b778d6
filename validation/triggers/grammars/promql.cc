#include "validation/triggers/grammars/promql.h"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/triggers/grammars/promql_lexer.h"

namespace scalegate::triggers {
namespace {

constexpr std::string_view kOpening = "([{";
constexpr std::string_view kClosing = ")]}";
constexpr std::string_view kSelectorFix = R"(write it like name{job="api", code=~"5.."}[5m])";

using Lexer = PromqlLexer;
using Token = PromqlToken;

Flaw BadSelector(const Token& token, std::string_view expected) {
  if (token.type == Token::Type::kEnd) return {R"(has a "{" that is never closed)", R"(add the missing "}")"};
  return {fmt::format("has {} in a label selector, where {} belongs",
                      token.type == Token::Type::kString ? "a string" : Quote(token.text), expected),
          std::string(kSelectorFix)};
}

// Reads the rest of a selector, after its `{`.
std::optional<Flaw> ReadSelector(Lexer& lexer) {
  for (Token token = lexer.Next(); token.text != "}"; token = lexer.Next()) {
    const bool is_quoted = token.type == Token::Type::kString;
    if (!is_quoted && token.type != Token::Type::kWord) return BadSelector(token, "a label's name");
    token = lexer.Next();
    // A string alone is the metric's name.
    if (!is_quoted && token.type != Token::Type::kMatch) return BadSelector(token, "=, !=, =~ or !~");
    if (token.type == Token::Type::kMatch) {
      do {  // MetricsQL joins strings with +.
        if (token = lexer.Next(); token.type != Token::Type::kString)
          return BadSelector(token, "a value in quotes");
      } while ((token = lexer.Next()).text == "+");
    }
    if (token.text == "}") break;
    if (token.text != "," && Lower(token.text) != "or") return BadSelector(token, R"(a comma or "}")");
  }
  return std::nullopt;
}

// What the tokens of a whole query show.
struct Survey {
  bool has_open_string = false;
  bool has_placeholder = false;  // Such as ${NAME}, outside a string.
  bool has_templates = false;    // MetricsQL's WITH, whose names may stand in a selector.
};

Survey SurveyTokens(std::string_view query) {
  Survey survey;
  Lexer lexer(query);
  for (Token previous{}, token = lexer.Next(); token.type != Token::Type::kEnd;
       previous = token, token = lexer.Next()) {
    survey.has_open_string |= token.type == Token::Type::kOpenString;
    survey.has_placeholder |= token.text == "$" || (previous.text == "{" && token.text == "{");
    survey.has_templates |= token.text == "(" && Lower(previous.text) == "with";
  }
  return survey;
}

}  // namespace

std::optional<Flaw> DiagnoseQuery(std::string_view query) {
  const Survey survey = SurveyTokens(query);
  if (survey.has_open_string) return Flaw{"has a quote that is never closed", "add the missing quote"};
  std::string awaited;
  Lexer lexer(query);
  for (Token token = lexer.Next(); token.type != Token::Type::kEnd; token = lexer.Next()) {
    if (token.type != Token::Type::kSymbol) continue;
    const char symbol = token.text.front();
    if (symbol == '{' && !survey.has_templates && !survey.has_placeholder) {
      if (auto flaw = ReadSelector(lexer)) return flaw;
    } else if (const size_t kind = kOpening.find(symbol); kind != std::string_view::npos) {
      awaited += kClosing[kind];
    } else if (kClosing.find(symbol) != std::string_view::npos) {
      if (!awaited.ends_with(symbol)) {
        return Flaw{fmt::format("has a {} that closes nothing", Quote(token.text)),
                    awaited.empty() ? "remove it, or add its opening bracket"
                                    : fmt::format(R"(add the "{}" that belongs before it)", awaited.back())};
      }
      awaited.pop_back();
    }
  }
  if (awaited.empty()) return std::nullopt;
  return Flaw{fmt::format(R"(has a "{}" that is never closed)", kOpening[kClosing.find(awaited.back())]),
              fmt::format(R"(add the missing "{}")", awaited.back())};
}

std::optional<Flaw> DiagnoseLogQuery(std::string_view query) {
  Lexer lexer(query);
  for (Token token = lexer.Next(); token.type != Token::Type::kEnd; token = lexer.Next()) {
    const std::string_view rest = query.substr(token.text.data() - query.data());
    if (rest.starts_with("//") || rest.starts_with("/*")) return std::nullopt;
  }
  return DiagnoseQuery(query);
}

std::optional<Flaw> DiagnoseMetricSelector(std::string_view selector) {
  if (HasPlaceholder(selector)) return std::nullopt;
  Lexer lexer(selector);
  Token token = lexer.Next();
  const auto is_plain = [](char c) { return IsAlphanumeric(c) || c == '_' || c == ':'; };
  if (token.type == Token::Type::kWord && !IsDigit(token.text.front()) &&
      std::ranges::all_of(token.text, is_plain))
    token = lexer.Next();
  if (token.text == "{") {
    if (auto flaw = ReadSelector(lexer)) return flaw;
    token = lexer.Next();
  }
  if (token.type == Token::Type::kEnd) return std::nullopt;
  return Flaw{"is not a metric selector", R"(write it like queue_depth{queue="mail"})"};
}

}  // namespace scalegate::triggers
