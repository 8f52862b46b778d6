#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cel/value.h"

namespace scalegate::cel {

// What the estimator assumes of a value whose shape is unknown, and of everything inside it.
// The defaults suit a part of a manifest, and admit comparing two such values inside two nested loops.
struct DynBounds {
  uint64_t text_size = 1024;  // Bytes in any one string.
  uint64_t items = 64;        // Elements in any one list or map.
  uint64_t weight = 256;      // The cost of reading it all: about one per value and per 16 bytes of text.
};

struct Field;

// A static type with upper bounds on size: bytes for text, elements for lists and maps. Bounds feed the cost
// estimate alone; data that breaks them, or is of another kind, still evaluates safely under the budget.
// Every type is nullable: `x == null` always compiles; on null, `x.f` is an evaluation error, `has(x.f)` is
// false and `x.?f` is empty.
// Immutable, cheap to copy and thread-safe.
class Type {
 public:
  // The type of no value, such as the elements of `[]`. It is a dyn that weighs nothing.
  Type() = default;

  static Type Bool() { return Scalar(Kind::kBool); }
  static Type Int() { return Scalar(Kind::kInt); }
  static Type Double() { return Scalar(Kind::kDouble); }
  // Any kind that has neither a size nor parts.
  static Type Scalar(Kind kind);
  static Type String(uint64_t max_bytes);
  static Type Bytes(uint64_t max_bytes);
  static Type List(const Type& element, uint64_t max_elements);
  static Type Map(const Type& key, const Type& value, uint64_t max_entries);
  static Type Optional(const Type& content);
  static Type Dyn(DynBounds bounds = {});
  // Selecting a field that is not listed is a compile error. A listed field may be absent from the data.
  static Type Object(std::vector<Field> fields);
  // Fields that are not listed are dyn, within `rest`.
  static Type OpenObject(std::vector<Field> fields, DynBounds rest = {});

  Kind kind() const;
  bool is(Kind other) const { return kind() == other; }
  bool is_never() const { return bounds().weight == 0; }
  // Of a string, bytes or dyn.
  uint64_t max_bytes() const { return bounds().text_size; }
  // Of a list, map, object or dyn.
  uint64_t max_items() const;
  // Bounds that hold for the value and all its parts, as if it were dyn.
  const DynBounds& bounds() const;
  // What a list, map, object, optional or dyn holds, and the keys of a map, object or dyn.
  Type element() const;
  Type key() const;

  const std::vector<Field>& fields() const;
  // The type of the fields that an object does not list; is_never() unless it is open.
  const Type& unlisted() const;
  // Null if an object can have no such field.
  const Type* FindField(std::string_view name) const;

  // Such as "map(string, list(int))".
  std::string ToString() const;

  // The narrowest type that covers both.
  friend Type Join(const Type& a, const Type& b);

 private:
  struct Shape;
  explicit Type(Shape shape);
  const Shape& shape() const;
  static Type Container(Kind kind, const Type& key, const Type& element, uint64_t max_items);
  static Type MakeObject(std::vector<Field> fields, const Type& rest);

  std::shared_ptr<const Shape> shape_;
};

struct Field {
  std::string name;
  Type type;
};

// Whether values of the two types could be equal.
bool Comparable(const Type& a, const Type& b);

}  // namespace scalegate::cel
