#include "cel/type.h"

#include <algorithm>
#include <utility>

#include "cel/cost.h"

namespace scalegate::cel {
namespace {

// Types nested deeper become dyn, which bounds every recursion over a type.
constexpr int kMaxDepth = 32;

DynBounds Widest(const DynBounds& a, const DynBounds& b) {
  return {std::max(a.text_size, b.text_size), std::max(a.items, b.items), std::max(a.weight, b.weight)};
}

bool HasKeys(const Type& type) { return type.is(Kind::kMap) || type.is(Kind::kObject); }

}  // namespace

struct Type::Shape {
  Kind kind = Kind::kDyn;
  DynBounds bounds = {0, 0, 1};
  uint64_t max_items = 0;
  int depth = 0;
  Type key{};
  Type element{};
  std::vector<Field> fields{};
  Type rest{};  // Of an object's unlisted fields.
};

Type::Type(Shape shape) : shape_(std::make_shared<const Shape>(std::move(shape))) {}

const Type::Shape& Type::shape() const {
  static const Shape never{.bounds = {0, 0, 0}};
  return shape_ ? *shape_ : never;
}

Type Type::Scalar(Kind kind) { return Type(Shape{.kind = kind}); }

Type Type::String(uint64_t max_bytes) {
  return Type(Shape{.kind = Kind::kString, .bounds = {max_bytes, 0, VisitCost(max_bytes)}});
}

Type Type::Bytes(uint64_t max_bytes) {
  return Type(Shape{.kind = Kind::kBytes, .bounds = String(max_bytes).bounds()});
}

Type Type::Dyn(DynBounds bounds) { return Type(Shape{.bounds = bounds, .max_items = bounds.items}); }

Type Type::Container(Kind kind, const Type& key, const Type& element, uint64_t max_items) {
  DynBounds bounds = Widest(key.bounds(), element.bounds());
  if (kind == Kind::kOptional) {
    bounds.weight = std::max<uint64_t>(bounds.weight, 1);
  } else {
    bounds.items = std::max(bounds.items, max_items);
    // Room for one entry even in an empty container keeps its bounds above those of its parts.
    bounds.weight =
        Sum(1, Product(std::max<uint64_t>(max_items, 1), Sum(key.bounds().weight, element.bounds().weight)));
  }
  const Type shallow = element.shape().depth < kMaxDepth ? element : Dyn(element.bounds());
  return Type(Shape{.kind = kind,
                    .bounds = bounds,
                    .max_items = max_items,
                    .depth = shallow.shape().depth + 1,
                    .key = key.shape().depth == 0 ? key : Dyn(key.bounds()),
                    .element = shallow});
}

Type Type::List(const Type& element, uint64_t max_elements) {
  return Container(Kind::kList, Type(), element, max_elements);
}

Type Type::Map(const Type& key, const Type& value, uint64_t max_entries) {
  return Container(Kind::kMap, key, value, max_entries);
}

Type Type::Optional(const Type& content) { return Container(Kind::kOptional, Type(), content, 0); }

Type Type::Object(std::vector<Field> fields) { return MakeObject(std::move(fields), Type()); }

Type Type::OpenObject(std::vector<Field> fields, DynBounds rest) {
  return MakeObject(std::move(fields), Dyn(rest));
}

Type Type::MakeObject(std::vector<Field> fields, const Type& rest) {
  Shape shape{.kind = Kind::kObject,
              .max_items = Sum(fields.size(), rest.max_items()),
              .depth = 1,
              .element = rest,
              .rest = rest};
  uint64_t name_bytes = rest.max_bytes();
  uint64_t weight = Sum(1, rest.bounds().weight);
  for (const Field& field : fields) {
    name_bytes = std::max<uint64_t>(name_bytes, field.name.size());
    weight = Sum(weight, VisitCost(field.name.size()), field.type.bounds().weight);
    shape.element = Join(shape.element, field.type);
  }
  shape.key = String(name_bytes);
  shape.bounds = Widest(shape.element.bounds(), {name_bytes, shape.max_items, 0});
  shape.bounds.weight = weight;
  shape.fields = std::move(fields);
  return Type(std::move(shape));
}

Kind Type::kind() const { return shape().kind; }
uint64_t Type::max_items() const { return shape().max_items; }
const DynBounds& Type::bounds() const { return shape().bounds; }
const std::vector<Field>& Type::fields() const { return shape().fields; }
const Type& Type::unlisted() const { return shape().rest; }
Type Type::element() const { return is(Kind::kDyn) ? *this : shape().element; }
Type Type::key() const { return is(Kind::kDyn) ? *this : shape().key; }

const Type* Type::FindField(std::string_view name) const {
  for (const Field& field : fields()) {
    if (field.name == name) return &field.type;
  }
  return unlisted().is_never() ? nullptr : &unlisted();
}

std::string Type::ToString() const {
  if (is(Kind::kList)) return "list(" + element().ToString() + ")";
  if (is(Kind::kMap)) return "map(" + key().ToString() + ", " + element().ToString() + ")";
  if (is(Kind::kOptional)) return "optional(" + element().ToString() + ")";
  return std::string(ShortKindName(kind()));
}

Type Join(const Type& a, const Type& b) {
  if (a.shape_ == b.shape_ || b.is_never()) return a;
  if (a.is_never() || a.is(Kind::kNull)) return b;
  if (b.is(Kind::kNull)) return a;
  if (a.kind() != b.kind() || a.is(Kind::kDyn) || a.is(Kind::kObject)) {
    return Type::Dyn(Widest(a.bounds(), b.bounds()));
  }
  if (a.shape().depth == 0) return a.max_bytes() >= b.max_bytes() ? a : b;
  return Type::Container(a.kind(), Join(a.key(), b.key()), Join(a.element(), b.element()),
                         std::max(a.max_items(), b.max_items()));
}

bool Comparable(const Type& a, const Type& b) {
  if (a.is(Kind::kDyn) || b.is(Kind::kDyn) || a.is(Kind::kNull) || b.is(Kind::kNull)) return true;
  if (a.is(Kind::kObject) || b.is(Kind::kObject)) return HasKeys(a) && HasKeys(b);
  if (a.kind() != b.kind()) return IsNumber(a.kind()) && IsNumber(b.kind());
  return Comparable(a.key(), b.key()) && Comparable(a.element(), b.element());
}

}  // namespace scalegate::cel
