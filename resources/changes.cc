#include "resources/changes.h"

#include <algorithm>

namespace scalegate {
namespace {

class Comparison {
 public:
  explicit Comparison(bool empty_text_is_absent) : empty_text_is_absent_(empty_text_is_absent) {}

  bool Same(const Value& one, const Value& other) const {
    if (one.type() != other.type() && !one.is_null() && !other.is_null()) return one == other;
    if (one.is_object() || other.is_object()) return SameMembers(one.members(), other.members());
    if (one.is_array() || other.is_array()) {
      return std::ranges::equal(one.items(), other.items(),
                                [&](const Value& a, const Value& b) { return Same(a, b); });
    }
    return one == other || (IsBlank(one) && IsBlank(other));
  }

 private:
  bool IsBlank(const Value& value) const {
    return value.is_null() || value.boolean() == false ||
           (empty_text_is_absent_ && value.is_string() && value.string().empty());
  }

  bool SameMembers(std::span<const Member> one, std::span<const Member> other) const {
    // The API server writes keys in one order, so this loop is nearly always all.
    while (!one.empty() && !other.empty() && one.front().key == other.front().key) {
      if (!Same(one.front().value, other.front().value)) return false;
      one = one.subspan(1);
      other = other.subspan(1);
    }
    const std::vector<const Member*> left = SortedMembers(one);
    const std::vector<const Member*> right = SortedMembers(other);
    for (auto a = left.begin(), b = right.begin(); a != left.end() || b != right.end();) {
      const int order = a == left.end() ? 1 : b == right.end() ? -1 : (*a)->key.compare((*b)->key);
      const Value& from_left = order <= 0 ? (*a++)->value : Value::Null();
      const Value& from_right = order >= 0 ? (*b++)->value : Value::Null();
      if (!Same(from_left, from_right)) return false;
    }
    return true;
  }

  bool empty_text_is_absent_;
};

Value ScalingAnnotations(const Subject& subject) {
  Object annotations;
  for (const Member& member : subject.object()["metadata"]["annotations"].members()) {
    if (member.key == kReplacesAnnotation || member.key.find(".keda.sh/") != std::string::npos)
      annotations.push_back(member);
  }
  return annotations;
}

}  // namespace

bool ChangesSpec(const Subject& old, const Subject& updated) {
  // KEDA tells an empty identityId from none.
  const bool is_authentication =
      updated.kind() == Kind::kTriggerAuthentication || updated.kind() == Kind::kClusterTriggerAuthentication;
  return !Comparison(!is_authentication).Same(old.spec().value(), updated.spec().value());
}

bool ChangesScaling(const Subject& old, const Subject& updated) {
  return ChangesSpec(old, updated) || ScalingAnnotations(old) != ScalingAnnotations(updated);
}

}  // namespace scalegate
