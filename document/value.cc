#include "document/value.h"

#include <algorithm>
#include <cmath>

namespace scalegate {
namespace {

bool SameMembers(std::span<const Member> left, std::span<const Member> right) {
  if (left.size() != right.size()) return false;
  if (std::ranges::equal(left, right, {}, &Member::key, &Member::key)) {
    return std::ranges::equal(left, right, {}, &Member::value, &Member::value);
  }
  return std::ranges::equal(SortedMembers(left), SortedMembers(right), [](const Member* a, const Member* b) {
    return a->key == b->key && a->value == b->value;
  });
}

}  // namespace

Value::Value(Array items) : data_(std::move(items)) {}
Value::Value(Object members) : data_(std::move(members)) {}
Value::Value(const Value& other) : data_(other.OwnedCopy()), position_(other.position_) {}
Value::Value(Value&& other) noexcept = default;
Value::~Value() = default;

// Both go through a temporary, since `other` may be a part of this value.
Value& Value::operator=(const Value& other) { return *this = Value(other); }
Value& Value::operator=(Value&& other) noexcept {
  Value taken(std::move(other));
  data_ = std::move(taken.data_);
  position_ = taken.position_;
  return *this;
}

const Value Value::kNull;

Value::Data Value::OwnedCopy() const {
  switch (type()) {
    case Type::kString:
      return std::string(string());
    case Type::kArray:
      return Array(items().begin(), items().end());
    case Type::kObject:
      return Object(members().begin(), members().end());
    default:
      return data_;
  }
}

std::optional<bool> Value::boolean() const {
  if (const auto* flag = std::get_if<bool>(&data_)) return *flag;
  return std::nullopt;
}

std::optional<int64_t> Value::integer() const {
  if (const auto* whole = std::get_if<int64_t>(&data_)) return *whole;
  const auto* real = std::get_if<double>(&data_);
  if (real != nullptr && std::trunc(*real) == *real && std::abs(*real) < 0x1p63) {
    return static_cast<int64_t>(*real);
  }
  return std::nullopt;
}

std::optional<double> Value::number() const {
  if (const auto* whole = std::get_if<int64_t>(&data_)) return static_cast<double>(*whole);
  if (const auto* real = std::get_if<double>(&data_)) return *real;
  return std::nullopt;
}

std::span<const Value> Value::items() const {
  if (const auto* items = std::get_if<Elements<Value>>(&data_)) return {items->first, items->count};
  if (const auto* items = std::get_if<Array>(&data_)) return *items;
  return {};
}

std::span<Value> Value::mutable_items() {
  if (auto* items = std::get_if<Array>(&data_)) return *items;
  return {};
}

std::span<const Member> Value::members() const {
  if (const auto* members = std::get_if<Elements<Member>>(&data_)) return {members->first, members->count};
  if (const auto* members = std::get_if<Object>(&data_)) return *members;
  return {};
}

const Member* Value::FindMember(std::string_view key) const {
  for (const Member& member : members()) {
    if (member.key == key) return &member;
  }
  return nullptr;
}

Value* Value::FindMutable(std::string_view key) {
  const Member* member = FindMember(key);
  return member != nullptr ? const_cast<Value*>(&member->value) : nullptr;
}

const Value& Value::operator[](std::string_view key) const {
  const Member* member = FindMember(key);
  return member != nullptr ? member->value : Null();
}

const Value& Value::At(size_t index) const { return index < items().size() ? items()[index] : Null(); }

Value& Value::Set(std::string_view key, Value value) {
  if (Value* existing = FindMutable(key)) return *existing = std::move(value);
  if (!is_object()) data_ = Object();
  auto& members = std::get<Object>(data_);
  members.push_back({std::string(key), std::move(value)});
  return members.back().value;
}

Value& Value::Append(Value value) {
  if (!is_array()) data_ = Array();
  return std::get<Array>(data_).emplace_back(std::move(value));
}

void Value::Erase(std::string_view key) {
  auto* members = std::get_if<Object>(&data_);
  const Member* member = FindMember(key);
  if (member != nullptr) members->erase(members->begin() + (member - members->data()));
}

bool Value::operator==(const Value& other) const {
  switch (type()) {
    case Type::kNull:
      return other.is_null();
    case Type::kBool:
      return boolean() == other.boolean();
    case Type::kInteger:
    case Type::kDouble:
      return integer() == other.integer() && number() == other.number();
    case Type::kString:
      return other.is_string() && string() == other.string();
    case Type::kArray:
      return other.is_array() && std::ranges::equal(items(), other.items());
    case Type::kObject:
      return other.is_object() && SameMembers(members(), other.members());
  }
  return false;
}

std::string_view Describe(Value::Type type) {
  constexpr std::string_view kNames[] = {"null",     "a boolean", "an integer", "a number",
                                         "a string", "a list",    "a map"};
  return kNames[static_cast<size_t>(type)];
}

std::vector<const Member*> SortedMembers(std::span<const Member> members) {
  std::vector<const Member*> sorted;
  sorted.reserve(members.size());
  for (const Member& member : members) sorted.push_back(&member);
  std::ranges::sort(sorted, {}, &Member::key);
  return sorted;
}

}  // namespace scalegate
