#pragma once

#include <optional>
#include <string_view>

#include "document/value.h"

namespace scalegate::defaults {

inline constexpr std::string_view kDefaultedAnnotation = "scalegate.dev/defaulted";

// An object while it is being defaulted, with the record of what was added to it.
//
// Added fields have no owner, so they would outlive the settings that called for them. A draft therefore
// starts by taking back what the record lists, unless the user has changed or written it since.
//
// Paths are dotted, from the object's root. It borrows the original, which it copies on the first change.
class Draft {
 public:
  explicit Draft(const Value& original);
  explicit Draft(Value&&) = delete;

  // Any change invalidates what points into this.
  const Value& object() const { return edited_ ? *edited_ : original_; }

  // What was injected at `path` before this request, or null.
  const Value& Earlier(std::string_view path) const { return earlier_[path]; }
  // Also counts the stored object's defaults as earlier ones. A replace omits them, and their record too.
  void Inherit(const Value& stored);
  void ForgetEarlier() { earlier_ = Value(); }

  // Injects again what was taken back, apart from `path`.
  void RestoreAllBut(std::string_view path);

  // Both do nothing if the field is set, or if something on the way to it is not an object.
  void Inject(std::string_view path, Value value);
  void Migrate(std::string_view from, std::string_view path, Value value);

  // Not recorded: whoever wrote the empty string owns the field, so it goes when they drop it.
  void ReplaceEmpty(std::string_view path, Value value);

  // The object with its record, or nothing if no change was made.
  std::optional<Value> Finish() &&;

 private:
  Value& Edit();
  void TakeBack(const Value& record);
  bool Fill(std::string_view path, Value value);

  const Value& original_;
  std::optional<Value> edited_;
  Value earlier_;
  // The parts of the new record.
  Value injected_;
  Value migrated_;
  Value created_;
};

// The value that the object's record says was injected at `path`, or null.
Value RecordedDefault(const Value& object, std::string_view path);

}  // namespace scalegate::defaults
