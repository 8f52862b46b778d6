#pragma once

#include <algorithm>
#include <string_view>

#include "base/result.h"
#include "base/text.h"

namespace scalegate {

// Turns a parser's offsets into positions. It only moves forward, so a whole text takes linear time.
class TextCursor {
 public:
  explicit TextCursor(std::string_view text, Position start = {1, 1}) : text_(text), position_(start) {}

  Position MoveToByte(size_t offset) {
    while (offset_ < std::min(offset, text_.size())) Step();
    return position_;
  }

  Position MoveToCharacter(size_t index) {
    while (characters_ < index && offset_ < text_.size()) Step();
    return position_;
  }

  size_t offset() const { return offset_; }

 private:
  void Step() {
    const char c = text_[offset_++];
    while (offset_ < text_.size() && IsUtf8Continuation(text_[offset_])) ++offset_;
    ++characters_;
    ++position_.column;
    if (c == '\n' || (c == '\r' && text_.substr(offset_, 1) != "\n")) position_ = {position_.line + 1, 1};
  }

  std::string_view text_;
  Position position_;
  size_t offset_ = 0;
  size_t characters_ = 0;
};

}  // namespace scalegate
