#pragma once

#include <memory>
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

// Parsed JSON whose strings point into the text, and whose values share a few blocks of memory.
class JsonDocument {
 public:
  // Strict JSON in UTF-8. The text is unescaped in place, and kept.
  static Result<JsonDocument> Parse(std::string text, const JsonOptions& options = {});

  const Value& root() const { return *root_; }

 private:
  explicit JsonDocument(std::shared_ptr<const Value> root) : root_(std::move(root)) {}

  std::shared_ptr<const Value> root_;  // It also owns the text and the blocks.
};

// The same as a value that can be changed and kept in parts.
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
