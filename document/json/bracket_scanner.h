#pragma once

#include <string_view>

#include "document/json/plain_text.h"

namespace scalegate::json {

// Finds the structure of JSON without parsing or checking it. The text may arrive in pieces.
class BracketScanner {
 public:
  // The offset of the next bracket, brace or comma outside strings, or npos at the end of this piece.
  size_t Next(std::string_view text, size_t from) {
    for (size_t at = in_string_ ? SkipString(text, from) : from; at < text.size();) {
      const char c = text[at];
      if (c == '{' || c == '[') ++depth_;
      if ((c == '}' || c == ']') && depth_ > 0) --depth_;
      if (c == '{' || c == '[' || c == '}' || c == ']' || c == ',') return at;
      at = c == '"' ? SkipString(text, at + 1) : at + 1;
    }
    return std::string_view::npos;
  }

  // How many brackets are open after the one that was last found.
  size_t depth() const { return depth_; }

 private:
  // The offset after the closing quote, or past the end if the string goes on in the next piece.
  size_t SkipString(std::string_view text, size_t at) {
    at += escaped_ ? 1 : 0;
    while (at < text.size() && text[at] != '"')
      at += text[at] == '\\' ? 2 : 1 + PlainLength(text.substr(at + 1));
    in_string_ = at >= text.size();
    escaped_ = at > text.size();
    return at + 1;
  }

  size_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

// The length of the object or list that the text starts with, or of the whole text if that never closes.
inline size_t CollectionLength(std::string_view text) {
  BracketScanner scanner;
  size_t at = scanner.Next(text, 0);
  while (at != std::string_view::npos && scanner.depth() > 0) at = scanner.Next(text, at + 1);
  return at == std::string_view::npos ? text.size() : at + 1;
}

}  // namespace scalegate::json
