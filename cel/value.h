#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>

namespace scalegate::cel {

enum class Kind : uint8_t {
  kNull,
  kBool,
  kInt,
  kUint,
  kDouble,
  kString,
  kBytes,
  kList,
  kMap,
  kOptional,
  kTimestamp,
  kDuration,
  kQuantity,
  kType,
  kError,   // Values only.
  kObject,  // Types only: at run time an object is a map with string keys.
  kDyn,     // Types only.
};

constexpr bool IsNumber(Kind kind) {
  return kind == Kind::kInt || kind == Kind::kUint || kind == Kind::kDouble;
}

// The name that type() gives, such as "int" or "google.protobuf.Duration".
std::string_view KindName(Kind kind);
std::optional<Kind> KindNamed(std::string_view name);
// The name for messages, such as "int" or "duration".
std::string_view ShortKindName(Kind kind);

using Int128 = __int128_t;
inline constexpr int64_t kNanosPerSecond = 1'000'000'000;

// Why an evaluation failed, where a host may advise on it.
enum class Cause : uint8_t { kOther, kNullOperand };

class ListAdaptor;
class MapAdaptor;
struct Entry;

// A view of a CEL value: 24 bytes, trivially copyable, owning nothing. Text, elements and adaptors belong to
// the host, a Program or an Arena, and must outlive the view. Each accessor requires the matching kind().
class Value {
 public:
  Value() = default;  // null

  static Value Bool(bool value) { return {Kind::kBool, {.integer = value ? 1 : 0}}; }
  static Value Int(int64_t value) { return {Kind::kInt, {.integer = value}}; }
  static Value Uint(uint64_t value) { return {Kind::kUint, {.integer = static_cast<int64_t>(value)}}; }
  static Value Double(double value) { return {Kind::kDouble, {.real = value}}; }
  static Value String(std::string_view utf8) { return OfText(Kind::kString, utf8); }
  static Value Bytes(std::string_view bytes) { return OfText(Kind::kBytes, bytes); }
  static Value Timestamp(Int128 nanos_since_epoch) { return OfNanos(Kind::kTimestamp, nanos_since_epoch); }
  static Value Duration(int64_t nanos) { return OfNanos(Kind::kDuration, nanos); }
  static Value Quantity(Int128 billionths) { return OfNanos(Kind::kQuantity, billionths); }
  static Value TypeOf(Kind kind) { return {Kind::kType, {.integer = static_cast<int64_t>(kind)}}; }
  static Value None() { return Optional(nullptr); }
  static Value Optional(const Value* content) { return {Kind::kOptional, {.pointer = content}}; }
  static Value Error(std::string_view message) { return OfText(Kind::kError, message); }

  // Views of arrays. A map's keys are distinct and may come in any order.
  static Value List(std::span<const Value> elements);
  static Value Map(std::span<const Entry> entries);
  // Lazy views of the host's own containers: `data` is handed back to the adaptor.
  static Value List(const ListAdaptor& adaptor, const void* data, size_t size) {
    return {Kind::kList, {.pointer = data}, {.pointer = &adaptor}, size};
  }
  static Value Map(const MapAdaptor& adaptor, const void* data, size_t size) {
    return {Kind::kMap, {.pointer = data}, {.pointer = &adaptor}, size};
  }

  Kind kind() const { return kind_; }
  bool is(Kind kind) const { return kind_ == kind; }
  // Bytes of text, elements of a list or entries of a map; 0 for every other kind.
  size_t size() const { return size_; }

  bool as_bool() const { return first_.integer != 0; }
  int64_t as_int() const { return first_.integer; }
  uint64_t as_uint() const { return static_cast<uint64_t>(first_.integer); }
  double as_double() const { return first_.real; }
  // Of an int, uint or bool.
  Int128 as_integer() const { return is(Kind::kUint) ? Int128{as_uint()} : Int128{as_int()}; }
  // Of any number.
  double ToDouble() const { return is(Kind::kDouble) ? as_double() : static_cast<double>(as_integer()); }
  Kind as_type() const { return static_cast<Kind>(first_.integer); }
  // Of a string, bytes or an error.
  std::string_view text() const { return {static_cast<const char*>(first_.pointer), size_}; }
  // Of a timestamp, duration or quantity.
  Int128 nanos() const { return Int128{second_.integer} * (Int128{1} << 64) + as_uint(); }
  // Of an optional; null when it is empty.
  const Value* content() const { return static_cast<const Value*>(first_.pointer); }

  Value At(size_t index) const;
  Entry EntryAt(size_t index) const;
  std::optional<Value> Find(const Value& key) const;

  Cause cause() const { return cause_; }
  void set_cause(Cause cause) { cause_ = cause; }
  // An error remembers the byte offset in the source at which it first arose.
  uint32_t error_offset() const { return static_cast<uint32_t>(second_.integer - 1); }
  void LocateError(uint32_t offset) {
    if (second_.integer == 0) second_.integer = int64_t{offset} + 1;
  }

 private:
  union Word {
    int64_t integer;
    double real;
    const void* pointer;
  };

  Value(Kind kind, Word first, Word second = {}, size_t size = 0)
      : kind_(kind), size_(static_cast<uint32_t>(size)), first_(first), second_(second) {}
  static Value OfText(Kind kind, std::string_view text) {
    return {kind, {.pointer = text.data()}, {}, text.size()};
  }
  static Value OfNanos(Kind kind, Int128 nanos) {
    return {kind, {.integer = static_cast<int64_t>(nanos)}, {.integer = static_cast<int64_t>(nanos >> 64)}};
  }

  Kind kind_ = Kind::kNull;
  Cause cause_ = Cause::kOther;
  uint32_t size_ = 0;
  Word first_{};
  Word second_{};
};

struct Entry {
  Value key;
  Value value;
};

// Adaptors show a host's containers to expressions without copying them. One stateless instance usually
// serves every container of its type. An index is always below the size that the view was made with.
class ListAdaptor {
 public:
  virtual Value At(const void* data, size_t index) const = 0;

 protected:
  ~ListAdaptor() = default;  // Trivial, so that an instance can be constexpr.
};

class MapAdaptor {
 public:
  virtual Entry EntryAt(const void* data, size_t index) const = 0;
  // The key may be of any kind. The default scans the entries.
  virtual std::optional<Value> Find(const void* data, size_t size, const Value& key) const;

 protected:
  ~MapAdaptor() = default;
};

inline Value Value::At(size_t index) const {
  return static_cast<const ListAdaptor*>(second_.pointer)->At(first_.pointer, index);
}
inline Entry Value::EntryAt(size_t index) const {
  return static_cast<const MapAdaptor*>(second_.pointer)->EntryAt(first_.pointer, index);
}
inline std::optional<Value> Value::Find(const Value& key) const {
  return static_cast<const MapAdaptor*>(second_.pointer)->Find(first_.pointer, size_, key);
}

// Holds what an evaluation builds and frees it all at once. The first KiB needs no heap, so put it on the
// stack. Not thread-safe.
class Arena {
 public:
  Arena() : memory_(inline_.data(), inline_.size()) {}

  // Uninitialised room for objects that need no destructor.
  template <typename T>
  std::span<T> Allocate(size_t count) {
    return {static_cast<T*>(memory_.allocate(count * sizeof(T), alignof(T))), count};
  }
  std::string_view Copy(std::string_view text);
  const Value* Copy(const Value& value);

 private:
  std::array<std::byte, 1024> inline_;
  std::pmr::monotonic_buffer_resource memory_;
};

}  // namespace scalegate::cel
