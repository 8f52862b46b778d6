#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "document/value.h"

namespace scalegate {

inline constexpr size_t kMaxNesting = 200;

struct JsonOptions {
  // A value takes about 90 bytes in memory but as little as 2 in the text, so size alone is no bound.
  size_t max_values = SIZE_MAX;
  // Records lines and columns, which costs a copy of the text.
  bool positions = false;
  // Where the text starts in its file.
  Position start{1, 1};
  // These are often half of an object. What is left out is not parsed, so its syntax goes unchecked.
  bool drop_managed_fields = false;  // Every `metadata.managedFields`.
  bool drop_status = false;          // That of the root, and of a review's `object` and `oldObject`.
};

// Strict JSON in UTF-8. Takes the text by value because it is unescaped in place.
Result<Value> ParseJson(std::string text, const JsonOptions& options = {});

// Always valid JSON: bytes that are not UTF-8 become U+FFFD, and numbers that are not finite become null.
std::string ToJson(const Value& value);
std::string ToIndentedJson(const Value& value);
void AppendJson(std::string& out, const Value& value);
void AppendJsonString(std::string& out, std::string_view text);

// A short fingerprint that ignores the order of members. It is stored in annotations, so it must never
// change.
uint64_t Digest(const Value& value);

}  // namespace scalegate
