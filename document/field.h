#pragma once

#include <array>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "document/value.h"

namespace scalegate {

// The way from an object's root to one field: member keys and list indices.
struct FieldPath {
  using Step = std::variant<std::string, size_t>;
  std::vector<Step> steps;

  // `spec.triggers[0].type`, or `metadata.annotations[keda.sh/key]` for a key that is not a plain word.
  std::string ToString() const;
  // What stands there, or null.
  const Value& Resolve(const Value& root) const;
  bool StartsWith(const FieldPath& prefix) const;
  bool operator==(const FieldPath&) const = default;
};

// What stands at a path such as "spec.scale.max", or null.
const Value& ValueAt(const Value& root, std::string_view dotted_keys);

// A value that knows where it stands, or where it would stand if it is absent. Stepping allocates nothing, so
// rules pay for a path only when they report. It borrows the document, and the key of an absent member.
class Field {
 public:
  explicit Field(const Value& root) : value_(&root) {}
  explicit Field(Value&&) = delete;

  Field operator[](std::string_view key) const;
  Field operator[](const char* key) const { return (*this)[std::string_view(key)]; }
  Field operator[](std::string&& key) const = delete;
  Field At(size_t index) const;
  // Several keys at once, as in "scale.keda.triggers".
  Field Walk(std::string_view dotted_keys) const;
  // `member` must be one of this value's own. Unlike a look-up by key, this takes constant time.
  Field Child(const Member& member) const;
  std::vector<Field> items() const;

  // Null counts as absent, as it does for the API server.
  bool present() const { return !value_->is_null(); }
  const Value& value() const { return *value_; }
  std::string_view string() const { return value_->string(); }
  std::optional<int64_t> integer() const { return value_->integer(); }
  bool is_true() const { return value_->boolean().value_or(false); }
  // The last key on the way here.
  std::string_view key() const;

  FieldPath path() const;

 private:
  // Rules reach no deeper. Past it, a path names the deepest ancestor that fits.
  static constexpr size_t kMaxDepth = 10;
  struct Step {
    const char* key;  // Null for a list index.
    size_t size_or_index;
  };

  Field Descend(const Value& value, Step step) const;

  const Value* value_;
  size_t depth_ = 0;
  std::array<Step, kMaxDepth> steps_{};
};

}  // namespace scalegate
