#include "document/json_patch.h"

namespace scalegate {
namespace {

class PatchMaker {
 public:
  Array Take() { return std::move(operations_); }

  void Compare(const Value& before, const Value& after) {
    if (!before.is_object() || !after.is_object()) {
      if (before != after) Emit("replace", &after);
      return;
    }
    std::span<const Member> unmatched = after.members();
    for (const Member& old : before.members()) {
      const bool in_order = !unmatched.empty() && unmatched.front().key == old.key;
      const Member* kept = in_order ? &unmatched.front() : after.FindMember(old.key);
      if (in_order) unmatched = unmatched.subspan(1);
      keys_.emplace_back(old.key);
      if (kept != nullptr) {
        Compare(old.value, kept->value);
      } else {
        Emit("remove", nullptr);
      }
      keys_.pop_back();
    }
    for (const Member& added : unmatched) {
      if (before.FindMember(added.key) != nullptr) continue;
      keys_.emplace_back(added.key);
      Emit("add", &added.value);
      keys_.pop_back();
    }
  }

 private:
  void Emit(std::string_view operation, const Value* value) {
    std::string pointer;
    for (const std::string_view key : keys_) {
      pointer += '/';
      for (const char c : key) {
        if (c == '~' || c == '/') {
          pointer += c == '~' ? "~0" : "~1";
        } else {
          pointer += c;
        }
      }
    }
    Object members;
    members.reserve(3);
    members.push_back({"op", operation});
    members.push_back({"path", std::move(pointer)});
    if (value != nullptr) members.push_back({"value", *value});
    operations_.emplace_back(std::move(members));
  }

  std::vector<std::string_view> keys_;
  Array operations_;
};

}  // namespace

Array MakeJsonPatch(const Value& before, const Value& after) {
  PatchMaker maker;
  maker.Compare(before, after);
  return maker.Take();
}

}  // namespace scalegate
