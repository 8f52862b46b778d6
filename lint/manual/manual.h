#pragma once

#include <string_view>
#include <vector>

#include "document/value.h"
#include "resources/keda_release.h"
#include "resources/kinds.h"

// The sentences and examples that `explain` and the schema share. All of it lives as long as the process.
namespace scalegate::lint {

// A field's place in the manual, which may have nothing to say of it.
class FieldEntry {
 public:
  // That of a whole object. Its sentence, and that of its `spec`, says what the kind is for.
  static FieldEntry Of(Kind kind);

  FieldEntry() = default;

  // A field of this map, or of this list's items.
  FieldEntry operator[](std::string_view name) const { return FieldEntry((*node_)[name]); }
  std::string_view sentence() const { return (node_->is_object() ? (*node_)["_"] : *node_).string(); }

 private:
  explicit FieldEntry(const Value& node) : node_(&node) {}

  const Value* node_ = &Value::Null();
};

// What a scaler counts. Empty for one that only a user's catalog has.
std::string_view ScalerSentence(std::string_view type);

// A minimal ScaledObject with such a trigger, after its TriggerAuthentication if it needs one. Empty
// likewise.
std::vector<Value> ScalerExample(std::string_view type, KedaRelease release);

}  // namespace scalegate::lint
