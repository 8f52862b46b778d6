#include "defaults/draft.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "document/field.h"
#include "document/json/json.h"

namespace scalegate::defaults {
namespace {

// Stored in users' objects: docs/mutations.md describes the format.
constexpr int64_t kRecordVersion = 1;
// Anyone can edit the annotation, so it is bounded like other input.
constexpr size_t kMaxRecordValues = 256;
constexpr size_t kMaxPathLength = 128;

Value ParseAnnotation(const Value& object, std::string_view key, size_t max_values) {
  const Value& text = object["metadata"]["annotations"][key];
  if (!text.is_string()) return {};
  Result<Value> parsed = ParseJson(std::string(text.string()), {.max_values = max_values});
  return parsed ? *std::move(parsed) : Value();
}

Value ReadRecord(const Value& object) {
  Value record = ParseAnnotation(object, kDefaultedAnnotation, kMaxRecordValues);
  return record["version"].integer() == kRecordVersion ? record : Value();
}

std::string DigestText(const Value& value) { return fmt::format("{:016x}", Digest(value)); }

bool IsInSpec(std::string_view path) { return path.starts_with("spec.") && path.size() <= kMaxPathLength; }

void ErasePath(Value& root, std::string_view path) {
  const size_t dot = path.find('.');
  if (dot == std::string_view::npos) {
    root.Erase(path);
  } else if (Value* child = root.FindMutable(path.substr(0, dot))) {
    ErasePath(*child, path.substr(dot + 1));
  }
}

// The fields that a user has written, according to managedFields or kubectl's last-applied annotation.
class Authorship {
 public:
  explicit Authorship(const Value& object)
      : managers_(object["metadata"]["managedFields"]),
        last_applied_(
            ParseAnnotation(object, "kubectl.kubernetes.io/last-applied-configuration", kMaxAppliedValues)) {}

  bool Covers(std::string_view path) const {
    if (!ValueAt(last_applied_, path).is_null()) return true;
    std::string managed_path = "fieldsV1";
    for (const std::string_view key : Split(path, '.')) managed_path.append(".f:").append(key);
    return std::ranges::any_of(
        managers_.items(), [&](const Value& manager) { return !ValueAt(manager, managed_path).is_null(); });
  }

 private:
  // More than fit in the 256 KiB that an object's annotations may take.
  static constexpr size_t kMaxAppliedValues = 1 << 17;

  const Value& managers_;
  Value last_applied_;
};

bool IsObjectOrAbsent(const Value& value) { return value.is_object() || value.is_null(); }

// Whether it has a spec, and a place for the record.
bool IsEditable(const Value& object) {
  const Value& metadata = object["metadata"];
  return metadata.is_object() && IsObjectOrAbsent(metadata["annotations"]) && object["spec"].is_object();
}

}  // namespace

Draft::Draft(const Value& original) : original_(original) {
  if (const Value record = ReadRecord(original); !record.is_null()) TakeBack(record);
}

Value& Draft::Edit() { return edited_ ? *edited_ : edited_.emplace(original_); }

// In the reverse order of defaulting, so that each block is again as it was when it was recorded.
void Draft::TakeBack(const Value& record) {
  Value& object = Edit();
  const Authorship authorship(original_);
  const auto remove_empty_parents = [&] {
    const std::span<const Value> created = record["created"].items();
    for (auto parent = created.rbegin(); parent != created.rend(); ++parent) {
      const Value& value = ValueAt(object, parent->string());
      if (IsInSpec(parent->string()) && value.is_object() && value.members().empty())
        ErasePath(object, parent->string());
    }
  };

  for (const auto& [path, value, position] : record["injected"].members()) {
    if (!IsInSpec(path) || ValueAt(object, path) != value || authorship.Covers(path)) continue;
    ErasePath(object, path);
    earlier_.Set(path, value);
  }
  remove_empty_parents();
  const std::span<const Member> migrated = record["migrated"].members();
  for (auto copy = migrated.rbegin(); copy != migrated.rend(); ++copy) {
    const std::string_view from = copy->value["from"].string();
    // Without its legacy block, the copy is all that is left of the setting.
    if (!IsInSpec(copy->key) || !IsInSpec(from) || ValueAt(object, from).is_null()) continue;
    if (copy->value["digest"].string() == DigestText(ValueAt(object, copy->key)) &&
        !authorship.Covers(copy->key)) {
      ErasePath(object, copy->key);
    }
  }
  remove_empty_parents();

  // A parent that also holds a field of the user's outlives this update, but must still go once it is empty.
  for (const Value& parent : record["created"].items()) {
    const std::string prefix = std::string(parent.string()) + ".";
    const auto is_below = [&](const Member& taken) { return taken.key.starts_with(prefix); };
    if (ValueAt(object, parent.string()).is_object() && std::ranges::any_of(earlier_.members(), is_below))
      created_.Append(parent);
  }
}

bool Draft::Fill(std::string_view path, Value value) {
  if (!IsEditable(object())) return false;
  const std::vector<std::string_view> keys = Split(path, '.');
  const Value* existing = &object();
  for (const std::string_view key : keys) {
    if (!IsObjectOrAbsent(*existing)) return false;
    existing = &(*existing)[key];
  }
  if (!existing->is_null()) return false;

  Value* parent = &Edit();
  for (const std::string_view key : std::span(keys).first(keys.size() - 1)) {
    if ((*parent)[key].is_null()) {
      parent->Set(key, Object());
      created_.Append(std::string_view(path.data(), key.data() + key.size()));
    }
    parent = parent->FindMutable(key);
  }
  parent->Set(keys.back(), std::move(value));
  return true;
}

void Draft::Inject(std::string_view path, Value value) {
  if (Fill(path, value)) injected_.Set(path, std::move(value));
}

void Draft::Inherit(const Value& stored) {
  const Value record = ReadRecord(stored);
  for (const auto& [path, value, position] : record["injected"].members()) {
    if (earlier_[path].is_null() && ValueAt(stored, path) == value) earlier_.Set(path, value);
  }
}

void Draft::RestoreAllBut(std::string_view path) {
  for (const Member& taken : earlier_.members()) {
    if (taken.key != path) Inject(taken.key, taken.value);
  }
}

void Draft::Migrate(std::string_view from, std::string_view path, Value value) {
  const std::string digest = DigestText(value);
  if (Fill(path, std::move(value))) migrated_.Set(path, Object{{"from", from}, {"digest", digest}});
}

void Draft::ReplaceEmpty(std::string_view path, Value value) {
  if (ValueAt(object(), path) != "" || !IsEditable(object())) return;
  ErasePath(Edit(), path);
  Fill(path, std::move(value));
}

std::optional<Value> Draft::Finish() && {
  if (!edited_) return std::nullopt;
  Value& metadata = *edited_->FindMutable("metadata");
  Value* annotations = metadata.FindMutable("annotations");
  if (injected_.is_null() && migrated_.is_null()) {
    if (annotations != nullptr) annotations->Erase(kDefaultedAnnotation);
  } else {
    Value record = Object{{"version", kRecordVersion}};
    if (!injected_.is_null()) record.Set("injected", std::move(injected_));
    if (!migrated_.is_null()) record.Set("migrated", std::move(migrated_));
    if (!created_.is_null()) record.Set("created", std::move(created_));
    (annotations != nullptr ? *annotations : metadata.Set("annotations", Object()))
        .Set(kDefaultedAnnotation, ToJson(record));
  }
  return std::move(edited_);
}

Value RecordedDefault(const Value& object, std::string_view path) {
  return ReadRecord(object)["injected"][path];
}

}  // namespace scalegate::defaults
