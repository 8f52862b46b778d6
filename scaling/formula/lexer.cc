#include "scaling/formula/lexer.h"

#include <algorithm>

#include "base/text.h"

namespace scalegate::scaling {
namespace {

using Type = FormulaToken::Type;

constexpr size_t kNpos = std::string_view::npos;
constexpr std::string_view kKeywords[] = {"not",        "in",       "or",  "and", "matches", "contains",
                                          "startsWith", "endsWith", "let", "if",  "else"};

bool IsNameCharacter(char c) { return IsAlphanumeric(c) || c == '_' || c == '$'; }

// Measures the token at the start of a text.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  FormulaToken Scan() {
    const Type type = ScanType();
    return {type, text_.substr(0, length_)};
  }

 private:
  Type ScanType() {
    if (text_.empty()) return Type::kEnd;
    if (static_cast<uint8_t>(Peek()) >= 0x80) return Type::kUnmodelled;
    if (text_.starts_with("/*")) return Rest(Type::kInvalid);
    if (IsDigit(Peek()) || (Peek() == '.' && IsDigit(Peek(1)))) return ScanNumber();
    if (Peek(1) == '"' || Peek(1) == '\'') Accept("bB");
    if (Peek() == '"' || Peek() == '\'' || Peek() == '`') return ScanString();
    if (IsNameCharacter(Peek())) {
      while (IsNameCharacter(Peek())) ++length_;
      if (static_cast<uint8_t>(Peek()) >= 0x80) return Type::kUnmodelled;
      return std::ranges::count(kKeywords, text_.substr(0, length_)) > 0 ? Type::kSymbol : Type::kName;
    }
    return ScanSymbol();
  }

  Type ScanSymbol() {
    if (Accept("#")) {
      while (IsNameCharacter(Peek())) ++length_;
    } else if (Accept("?")) {
      Accept(".?");
    } else if (Accept("&!=*<>")) {
      Accept("&=*");
    } else if (Accept("|:.")) {
      Accept(text_.substr(0, 1));
    } else if (!Accept("()[]{},;%+-^/")) {
      length_ = 1;
      return Type::kInvalid;
    }
    return Type::kSymbol;
  }

  Type ScanNumber() {
    std::string_view digits = "0123456789_";
    const bool has_base = Peek() == '0' && std::string_view("xXoObB").find(Peek(1)) != kNpos;
    if (has_base) {
      length_ = 2;
      digits = "0123456789abcdefABCDEF_";
    }
    AcceptRun(digits);
    if (Peek() == '.' && Peek(1) == '.') return Type::kInteger;
    bool is_float = Accept(".");
    AcceptRun(digits);
    if (Accept("eE")) {
      is_float = true;
      Accept("+-");
      if (!AcceptRun(digits)) return Type::kInvalid;
    }
    if (!IsNameCharacter(Peek())) return is_float ? Type::kFloat : Type::kInteger;
    while (IsNameCharacter(Peek())) ++length_;
    return Type::kInvalid;
  }

  Type ScanString() {
    const char quote = text_[length_++];
    const bool raw = quote == '`';
    while (length_ < text_.size() && (raw || Peek() != '\n')) {
      const char c = text_[length_++];
      const bool escapes = raw ? c == quote && Peek() == quote : c == '\\';
      if (escapes) {
        ++length_;
      } else if (c == quote) {
        return Type::kString;
      }
    }
    return Rest(Type::kInvalid);
  }

  Type Rest(Type type) {
    length_ = text_.size();
    return type;
  }

  char Peek(size_t ahead = 0) const { return length_ + ahead < text_.size() ? text_[length_ + ahead] : '\0'; }

  bool Accept(std::string_view any) {
    const bool accepted = any.find(Peek()) != kNpos;
    if (accepted) ++length_;
    return accepted;
  }

  bool AcceptRun(std::string_view any) {
    const size_t start = length_;
    while (Accept(any)) {
    }
    return length_ > start;
  }

  std::string_view text_;
  size_t length_ = 0;
};

// Stops at a comment that is never closed.
void SkipSpaceAndComments(std::string_view& source) {
  while (true) {
    source.remove_prefix(std::min(source.find_first_not_of(" \t\n\v\f\r"), source.size()));
    if (source.starts_with("//")) {
      source.remove_prefix(std::min(source.find('\n'), source.size()));
    } else if (const size_t close = source.starts_with("/*") ? source.find("*/", 2) : kNpos; close != kNpos) {
      source.remove_prefix(close + 2);
    } else {
      return;
    }
  }
}

}  // namespace

FormulaToken TakeFormulaToken(std::string_view& source) {
  SkipSpaceAndComments(source);
  const FormulaToken token = Scanner(source).Scan();
  source.remove_prefix(token.text.size());
  return token;
}

}  // namespace scalegate::scaling
