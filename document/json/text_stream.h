#pragma once

#include <string>

#include <rapidjson/reader.h>

#include "document/json/plain_text.h"

namespace scalegate::json {

// RapidJSON copies a string onto itself a byte at a time, having called PutBegin after the opening quote.
// This stream then steps over what needs no unescaping, which is nearly always all of it.
struct TextStream : rapidjson::InsituStringStream {
  explicit TextStream(std::string& text)
      : rapidjson::InsituStringStream(text.data()), end(text.data() + text.size()) {}

  char* PutBegin() {
    char* const start = src_;
    const bool in_string = start != head_ && start[-1] == '"';  // It is also called for a number.
    if (in_string) src_ += PlainLength({src_, end});
    dst_ = src_;
    return start;
  }

  const char* end;
};

}  // namespace scalegate::json

// The parser finds a number's text only if it works on a copy of the stream.
template <>
struct rapidjson::StreamTraits<scalegate::json::TextStream>
    : rapidjson::StreamTraits<rapidjson::InsituStringStream> {};

// RapidJSON's own is a call for each token, and the API server writes no white space.
template <>
inline void rapidjson::SkipWhitespace(scalegate::json::TextStream& stream) {
  const auto is_space = [](char c) { return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t'); };
  while (is_space(stream.Peek())) stream.Take();
}
