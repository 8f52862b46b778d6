#include "cel/lexer.h"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>

#include "base/text.h"
#include "base/wording.h"
#include "cel/ast.h"

namespace scalegate::cel {
namespace {

bool IsWordCharacter(char c) { return IsAlphanumeric(c) || c == '_'; }
bool IsOneOf(char c, std::string_view choices) { return choices.find(c) != std::string_view::npos; }
bool IsHexDigit(char c) { return IsDigit(c) || IsOneOf(c, "abcdefABCDEF"); }
bool IsQuotedNameCharacter(char c) { return IsWordCharacter(c) || IsOneOf(c, ".-/ "); }

class Lexer {
 public:
  Lexer(std::string_view source, Arena& arena) : source_(source), arena_(arena) {}

  Token Next() {
    SkipSpaceAndComments();
    start_ = position_;
    if (position_ == source_.size()) return Finish(TokenKind::kEnd);
    if (IsDigit(Peek()) || (Peek() == '.' && IsDigit(Peek(1)))) return Number();
    if (Peek() == '`') return QuotedName();

    const bool bytes = TakeOneOf("bB");
    const bool raw = TakeOneOf("rR");
    if (IsOneOf(Peek(), "'\"")) return Text(bytes, raw);
    position_ = start_;
    return TakeWhile(IsWordCharacter) ? Finish(TokenKind::kWord) : Symbol();
  }

 private:
  char Peek(size_t ahead = 0) const {
    return position_ + ahead < source_.size() ? source_[position_ + ahead] : '\0';
  }
  std::string_view Since(size_t start) const { return source_.substr(start, position_ - start); }

  bool Take(std::string_view text) {
    const bool found = source_.substr(position_).starts_with(text);
    if (found) position_ += text.size();
    return found;
  }

  bool TakeOneOf(std::string_view choices) {
    const bool found = IsOneOf(Peek(), choices);
    if (found) ++position_;
    return found;
  }

  bool TakeWhile(bool (*wanted)(char)) {
    const size_t start = position_;
    while (wanted(Peek())) ++position_;
    return position_ > start;
  }

  Token Finish(TokenKind kind, Value value = {}) const {
    return {kind, static_cast<uint32_t>(start_), Since(start_), value};
  }

  void SkipSpaceAndComments() {
    while (true) {
      if (Take("//")) {
        while (position_ < source_.size() && Peek() != '\n') ++position_;
      } else if (!TakeOneOf(" \t\n\f\r")) {
        return;
      }
    }
  }

  Token Symbol() {
    for (const std::string_view pair : {"==", "!=", "<=", ">=", "&&", "||"}) {
      if (Take(pair)) return Finish(TokenKind::kSymbol);
    }
    if (TakeOneOf("()[]{}.,?:+-*/%!<>")) return Finish(TokenKind::kSymbol);
    ++position_;
    TakeWhile(IsUtf8Continuation);
    const std::string found(Since(start_));
    const std::string advice = IsOneOf(found[0], "=&|") ? "did you mean " + Quote(found + found) + "?" : "";
    throw CompileError{start_, "unexpected character " + Quote(found), advice};
  }

  Token QuotedName() {
    ++position_;
    if (!TakeWhile(IsQuotedNameCharacter) || !Take("`")) {
      throw CompileError{start_,
                         "a name in backticks holds letters, digits, spaces and _ . - /, and must be closed"};
    }
    Token token = Finish(TokenKind::kQuotedName);
    token.text = token.text.substr(1, token.text.size() - 2);
    return token;
  }

  Token Number() {
    if (IsHexDigit(Peek(2)) && (Take("0x") || Take("0X"))) {
      TakeWhile(IsHexDigit);
      return Integer(Since(start_ + 2), 16);
    }
    TakeWhile(IsDigit);
    const size_t integer_end = position_;
    if (IsDigit(Peek(1)) && Take(".")) TakeWhile(IsDigit);
    if (IsDigit(Peek(IsOneOf(Peek(1), "+-") ? 2 : 1)) && TakeOneOf("eE")) {
      TakeOneOf("+-");
      TakeWhile(IsDigit);
    }
    if (position_ == integer_end) return Integer(Since(start_), 10);
    // Unlike from_chars, this lets a tiny number round to zero.
    const double number = std::strtod(std::string(Since(start_)).c_str(), nullptr);
    if (std::isinf(number)) throw CompileError{start_, "the number is out of range"};
    return Finish(TokenKind::kLiteral, Value::Double(number));
  }

  Token Integer(std::string_view digits, int base) {
    uint64_t magnitude = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), magnitude, base).ec != std::errc()) {
      throw CompileError{start_, "the number is out of range"};
    }
    return Finish(TakeOneOf("uU") ? TokenKind::kLiteral : TokenKind::kInteger, Value::Uint(magnitude));
  }

  Token Text(bool bytes, bool raw) {
    const std::string quote(Peek(1) == Peek() && Peek(2) == Peek() ? 3 : 1, Peek());
    position_ += quote.size();
    std::string text;
    while (!Take(quote)) {
      if (position_ == source_.size() || (quote.size() == 1 && IsOneOf(Peek(), "\r\n"))) {
        throw CompileError{start_, "the string has no closing quote"};
      }
      if (!raw && Peek() == '\\') {
        AppendEscape(text, bytes);
      } else {
        text += source_[position_++];
      }
    }
    const std::string_view kept = arena_.Copy(text);
    return Finish(TokenKind::kLiteral, bytes ? Value::Bytes(kept) : Value::String(kept));
  }

  void AppendEscape(std::string& text, bool bytes) {
    const size_t start = position_++;
    if (const size_t index = std::string_view("abfnrtv\\?\"'`").find(Peek());
        index != std::string_view::npos) {
      text += "\a\b\f\n\r\t\v\\?\"'`"[index];
      ++position_;
      return;
    }
    std::optional<uint32_t> point;
    if (IsOneOf(Peek(), "0123")) {
      point = TakeDigits(3, 8);
    } else if (TakeOneOf("xX")) {
      point = TakeDigits(2, 16);
    } else if (!bytes && TakeOneOf("uU")) {
      point = TakeDigits(source_[position_ - 1] == 'u' ? 4 : 8, 16);
    }
    if (!point || *point > 0x10FFFF || (*point >= 0xD800 && *point <= 0xDFFF)) {
      throw CompileError{start, "invalid escape",
                         "double the backslash, or write a raw string such as r'\\d+'"};
    }
    if (bytes) {
      text += static_cast<char>(*point);
    } else {
      AppendUtf8(text, *point);
    }
  }

  std::optional<uint32_t> TakeDigits(size_t count, int base) {
    const std::string_view digits = source_.substr(position_, count);
    uint32_t number = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), number, base).ptr;
    if (static_cast<size_t>(end - digits.data()) != count) return std::nullopt;
    position_ += count;
    return number;
  }

  std::string_view source_;
  Arena& arena_;
  size_t start_ = 0;  // Of the current token.
  size_t position_ = 0;
};

}  // namespace

std::vector<Token> Tokenize(std::string_view source, Arena& arena) {
  if (const size_t bad = FindInvalidUtf8(source); bad != std::string_view::npos) {
    throw CompileError{bad, "the expression is not valid UTF-8"};
  }
  Lexer lexer(source, arena);
  std::vector<Token> tokens;
  do {
    tokens.push_back(lexer.Next());
  } while (tokens.back().kind != TokenKind::kEnd);
  return tokens;
}

}  // namespace scalegate::cel
