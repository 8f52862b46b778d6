#include "tests/cel/textproto.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "base/text.h"

namespace scalegate::cel {
namespace {

class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  // `closing` is '\0' at the top level.
  std::vector<TextField> FieldsUntil(char closing) {
    std::vector<TextField> fields;
    while (Peek() != closing) {
      TextField& field = fields.emplace_back();
      field.name = Word();
      Take(':');
      if (Take('{')) {
        field.fields = FieldsUntil('}');
        Take('}');
      } else if (AtQuote()) {
        while (AtQuote()) AppendQuoted(field.scalar);
      } else {
        field.scalar = Word();
      }
      Take(',');
    }
    return fields;
  }

 private:
  std::string_view TakeUpTo(size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  // The next character that is neither space nor comment.
  char Peek() {
    for (TakeUpTo(rest_.find_first_not_of(" \t\r\n")); rest_.starts_with('#');
         TakeUpTo(rest_.find_first_not_of(" \t\r\n"))) {
      TakeUpTo(rest_.find('\n'));
    }
    return rest_.empty() ? '\0' : rest_[0];
  }

  bool Take(char wanted) { return Peek() == wanted && !TakeUpTo(1).empty(); }
  bool AtQuote() { return Peek() == '"' || Peek() == '\''; }

  std::string Word() {
    Peek();
    const std::string_view word = TakeUpTo(rest_.find_first_of(" \t\r\n:{},#"));
    if (word.empty()) throw std::runtime_error("expected a word at: " + std::string(rest_.substr(0, 40)));
    return std::string(word);
  }

  char TakeCharacter() {
    if (rest_.empty()) throw std::runtime_error("a string is not closed");
    return TakeUpTo(1)[0];
  }

  uint32_t TakeNumber(size_t max_digits, int base) {
    uint32_t number = 0;
    const char* end = rest_.data() + std::min(max_digits, rest_.size());
    TakeUpTo(std::from_chars(rest_.data(), end, number, base).ptr - rest_.data());
    return number;
  }

  void AppendQuoted(std::string& out) {
    const char quote = TakeCharacter();
    for (char c = TakeCharacter(); c != quote; c = TakeCharacter()) {
      if (c != '\\') {
        out += c;
      } else if (!rest_.empty() && IsDigit(rest_[0])) {
        out += static_cast<char>(TakeNumber(3, 8));
      } else if (c = TakeCharacter(); c == 'x' || c == 'X') {
        out += static_cast<char>(TakeNumber(2, 16));
      } else if (c == 'u' || c == 'U') {
        AppendUtf8(out, TakeNumber(c == 'u' ? 4 : 8, 16));
      } else {
        const size_t control = std::string_view("abfnrtv").find(c);
        out += control == std::string_view::npos ? c : "\a\b\f\n\r\t\v"[control];
      }
    }
  }

  std::string_view rest_;
};

}  // namespace

std::vector<const TextField*> TextField::All(std::string_view field_name) const {
  std::vector<const TextField*> found;
  for (const TextField& field : fields) {
    if (field.name == field_name) found.push_back(&field);
  }
  return found;
}

const TextField* TextField::Find(std::string_view field_name) const {
  const std::vector<const TextField*> found = All(field_name);
  return found.empty() ? nullptr : found[0];
}

const TextField& TextField::operator[](std::string_view field_name) const {
  if (const TextField* field = Find(field_name)) return *field;
  throw std::runtime_error(name + " has no " + std::string(field_name));
}

TextField ReadTextproto(std::string_view text) { return {"", "", Reader(text).FieldsUntil('\0')}; }

}  // namespace scalegate::cel
