#include "cel/value.h"

#include <algorithm>
#include <memory>

#include "cel/comparison.h"

namespace scalegate::cel {
namespace {

class ArrayList final : public ListAdaptor {
 public:
  Value At(const void* data, size_t index) const override { return static_cast<const Value*>(data)[index]; }
};

class ArrayMap final : public MapAdaptor {
 public:
  Entry EntryAt(const void* data, size_t index) const override {
    return static_cast<const Entry*>(data)[index];
  }
};

constexpr ArrayList kArrayList;
constexpr ArrayMap kArrayMap;

}  // namespace

std::string_view KindName(Kind kind) {
  constexpr std::string_view kNames[] = {"null_type",
                                         "bool",
                                         "int",
                                         "uint",
                                         "double",
                                         "string",
                                         "bytes",
                                         "list",
                                         "map",
                                         "optional_type",
                                         "google.protobuf.Timestamp",
                                         "google.protobuf.Duration",
                                         "kubernetes.Quantity",
                                         "type",
                                         "error",
                                         "object",
                                         "dyn"};
  static_assert(std::size(kNames) == static_cast<size_t>(Kind::kDyn) + 1);
  return kNames[static_cast<size_t>(kind)];
}

std::optional<Kind> KindNamed(std::string_view name) {
  for (int kind = 0; kind <= static_cast<int>(Kind::kType); ++kind) {
    if (KindName(static_cast<Kind>(kind)) == name) return static_cast<Kind>(kind);
  }
  return std::nullopt;
}

std::string_view ShortKindName(Kind kind) {
  switch (kind) {
    case Kind::kNull:
      return "null";
    case Kind::kOptional:
      return "optional";
    case Kind::kTimestamp:
      return "timestamp";
    case Kind::kDuration:
      return "duration";
    case Kind::kQuantity:
      return "quantity";
    default:
      return KindName(kind);
  }
}

Value Value::List(std::span<const Value> elements) {
  return List(kArrayList, elements.data(), elements.size());
}

Value Value::Map(std::span<const Entry> entries) { return Map(kArrayMap, entries.data(), entries.size()); }

std::optional<Value> MapAdaptor::Find(const void* data, size_t size, const Value& key) const {
  for (size_t index = 0; index < size; ++index) {
    const Entry entry = EntryAt(data, index);
    if (ScalarsEqual(entry.key, key)) return entry.value;
  }
  return std::nullopt;
}

std::string_view Arena::Copy(std::string_view text) {
  const std::span<char> room = Allocate<char>(text.size());
  std::copy(text.begin(), text.end(), room.begin());
  return {room.data(), room.size()};
}

const Value* Arena::Copy(const Value& value) { return std::construct_at(Allocate<Value>(1).data(), value); }

}  // namespace scalegate::cel
