#pragma once

#include <string_view>

namespace scalegate::json {

// Finds the structure of JSON without parsing or checking it. The text may arrive in pieces.
class BracketScanner {
 public:
  // The offset of the next bracket, brace or comma outside strings, or npos at the end of this piece.
  size_t Next(std::string_view text, size_t from) {
    for (size_t at = from; at < text.size(); ++at) {
      const char c = text[at];
      if (in_string_) {
        in_string_ = escaped_ || c != '"';
        escaped_ = !escaped_ && c == '\\';
      } else if (c == '"') {
        in_string_ = true;
      } else if (c == '{' || c == '[' || c == ',' || ((c == '}' || c == ']') && depth_ > 0)) {
        if (c != ',') depth_ = c == '{' || c == '[' ? depth_ + 1 : depth_ - 1;
        return at;
      }
    }
    return std::string_view::npos;
  }

  // How many brackets are open after the one that was last found.
  size_t depth() const { return depth_; }

 private:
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
