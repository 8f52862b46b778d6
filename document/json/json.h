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
  // Leaves out every `metadata.managedFields`, which is often half of an object.
  bool drop_managed_fields = false;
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
