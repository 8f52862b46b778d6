#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/result.h"

namespace scalegate {

class Value;
struct Member;
using Array = std::vector<Value>;
using Object = std::vector<Member>;  // In document order. Keys are unique.

// A JSON or YAML document, or a part of one. It owns its content, unless it is a part of a JsonDocument.
// Those are const, and a copy of one owns its content again.
//
// Reading never fails: an absent member is null, and the wrong type gives nothing. So
// `object["spec"]["replicas"].integer()` is safe on any input. Write one as `Object{{"kind", "Lease"}}`.
class Value {
 public:
  enum class Type : uint8_t { kNull, kBool, kInteger, kDouble, kString, kArray, kObject };

  Value();
  Value(std::same_as<bool> auto flag) : data_(std::move(flag)) {}
  template <std::integral T>
  requires(!std::same_as<T, bool>) Value(T number) : data_(std::in_place_type<int64_t>, number) {}
  Value(double number);
  Value(const char* text);
  Value(std::string_view text);
  Value(std::string text);
  Value(Array items);
  Value(Object members);

  // What a JsonDocument makes its values from. It keeps the text, items and members itself.
  template <typename T>
  struct Elements {
    const T* first;
    size_t count;
  };
  using Borrowed = std::variant<std::monostate, bool, int64_t, double, std::string_view, Elements<Value>,
                                Elements<Member>>;
  Value(const Borrowed& content, Position position);

  // Out of line, because inlined they are most of the compile time of every file that builds a document.
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  static const Value& Null() { return kNull; }

  Type type() const { return kTypes[data_.index()]; }
  bool is_null() const { return type() == Type::kNull; }
  bool is_string() const { return type() == Type::kString; }
  bool is_array() const { return type() == Type::kArray; }
  bool is_object() const { return type() == Type::kObject; }

  std::optional<bool> boolean() const;
  std::optional<int64_t> integer() const;  // Also for a whole double, such as 3.0.
  std::optional<double> number() const;
  std::string_view string() const {
    if (const auto* text = std::get_if<std::string_view>(&data_)) return *text;
    const auto* text = std::get_if<std::string>(&data_);
    return text != nullptr ? std::string_view(*text) : std::string_view();
  }
  std::span<const Value> items() const;
  std::span<const Member> members() const;
  std::span<Value> mutable_items();

  // Look-ups take time linear in the number of members.
  const Member* FindMember(std::string_view key) const;
  Value* FindMutable(std::string_view key);
  const Value& operator[](std::string_view key) const;
  const Value& At(size_t index) const;

  // These turn a value of another type into an object or an array first, and return what they stored.
  Value& Set(std::string_view key, Value value);
  Value& Append(Value value);
  void Erase(std::string_view key);

  Position position() const { return position_; }
  void set_position(Position position) { position_ = position; }

  // Ignores positions and the order of members.
  bool operator==(const Value& other) const;
  template <size_t kSize>
  bool operator==(const char (&literal)[kSize]) const {
    return is_string() && string() == literal;
  }

 private:
  using Data = std::variant<std::monostate, bool, int64_t, double, std::string, Array, Object,
                            std::string_view, Elements<Value>, Elements<Member>>;
  static constexpr Type kTypes[] = {Type::kNull,   Type::kBool,  Type::kInteger, Type::kDouble,
                                    Type::kString, Type::kArray, Type::kObject,  Type::kString,
                                    Type::kArray,  Type::kObject};
  static const Value kNull;

  Data OwnedCopy() const;

  Data data_;
  Position position_;
};

struct Member {
  std::string key;
  Value value;
  Position position{};  // Of the key.
};

// Defined only now that Member is complete, which clang requires.
inline Value::Value() = default;
inline Value::Value(double number) : data_(number) {}
inline Value::Value(const char* text) : Value(std::string_view(text)) {}
inline Value::Value(std::string_view text) : data_(std::in_place_type<std::string>, text) {}
inline Value::Value(std::string text) : data_(std::move(text)) {}
inline Value::Value(const Borrowed& content, Position position)
    : data_(std::visit([](auto each) { return Data(std::in_place_type<decltype(each)>, each); }, content)),
      position_(position) {}

// "a string", "a list" and so on, for messages.
std::string_view Describe(Value::Type type);

// The members by key, for walks that must not take quadratic time.
std::vector<const Member*> SortedMembers(std::span<const Member> members);

}  // namespace scalegate
