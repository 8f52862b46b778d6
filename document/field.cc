#include "document/field.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/credentials.h"
#include "base/names.h"
#include "base/text.h"
#include "base/wording.h"

namespace scalegate {
namespace {

bool IsPlainWord(std::string_view key) {
  return !key.empty() && key.size() <= kMaxNameLength &&
         std::ranges::all_of(key, [](char c) { return IsAlphanumeric(c) || c == '_' || c == '-'; });
}

}  // namespace

std::string FieldPath::ToString() const {
  std::string text;
  std::string_view parent;
  for (const Step& step : steps) {
    const auto* key = std::get_if<std::string>(&step);
    if (key == nullptr) {
      text += fmt::format("[{}]", std::get<size_t>(step));
    } else if (IsPlainWord(*key)) {
      text.append(text.empty() ? "" : ".").append(*key);
    } else {
      text += fmt::format("[{}]", Printable(ShownKey(*key, parent), kMaxNameLength));
    }
    if (key != nullptr) parent = *key;
  }
  return text;
}

const Value& FieldPath::Resolve(const Value& root) const {
  const Value* value = &root;
  for (const Step& step : steps) {
    const auto* key = std::get_if<std::string>(&step);
    value = key != nullptr ? &(*value)[*key] : &value->At(std::get<size_t>(step));
  }
  return *value;
}

bool FieldPath::StartsWith(const FieldPath& prefix) const {
  return prefix.steps.size() <= steps.size() &&
         std::equal(prefix.steps.begin(), prefix.steps.end(), steps.begin());
}

const Value& ValueAt(const Value& root, std::string_view dotted_keys) {
  const size_t dot = dotted_keys.find('.');
  const Value& child = root[dotted_keys.substr(0, dot)];
  return dot == std::string_view::npos || child.is_null() ? child
                                                          : ValueAt(child, dotted_keys.substr(dot + 1));
}

Field Field::Descend(const Value& value, Step step) const {
  Field child = *this;
  child.value_ = &value;
  if (depth_ < kMaxDepth) child.steps_[child.depth_++] = step;
  return child;
}

Field Field::operator[](std::string_view key) const {
  if (const Member* member = value_->FindMember(key)) return Child(*member);
  return Descend(Value::Null(), {key.empty() ? "" : key.data(), key.size()});
}

Field Field::At(size_t index) const { return Descend(value_->At(index), {nullptr, index}); }

Field Field::Walk(std::string_view dotted_keys) const {
  const size_t dot = dotted_keys.find('.');
  const Field child = (*this)[dotted_keys.substr(0, dot)];
  return dot == std::string_view::npos ? child : child.Walk(dotted_keys.substr(dot + 1));
}

Field Field::Child(const Member& member) const {
  return Descend(member.value, {member.key.data(), member.key.size()});
}

std::vector<Field> Field::items() const {
  std::vector<Field> fields;
  fields.reserve(value_->items().size());
  for (size_t index = 0; index < value_->items().size(); ++index) fields.push_back(At(index));
  return fields;
}

std::string_view Field::key() const {
  for (size_t depth = depth_; depth-- > 0;) {
    if (steps_[depth].key != nullptr) return {steps_[depth].key, steps_[depth].size_or_index};
  }
  return {};
}

FieldPath Field::path() const {
  FieldPath path;
  path.steps.reserve(depth_);
  for (const Step& step : std::span(steps_).first(depth_)) {
    if (step.key != nullptr) {
      path.steps.emplace_back(std::string(step.key, step.size_or_index));
    } else {
      path.steps.emplace_back(step.size_or_index);
    }
  }
  return path;
}

}  // namespace scalegate
