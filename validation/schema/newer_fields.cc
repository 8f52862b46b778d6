#include "validation/schema/newer_fields.h"

#include <algorithm>

#include "validation/schema/shape.h"

namespace scalegate::validation {

bool HoldsUnknownField(const Subject& subject, const Field& block) {
  const Shape* shape = FindShape(subject.kind(), Info(subject.kind()).api_version);
  const FieldPath path = block.path();
  for (const FieldPath::Step& step : path.steps) {
    if (shape == nullptr) return false;
    const auto* key = std::get_if<std::string>(&step);
    shape = key != nullptr ? shape->Find(*key) : shape->element.empty() ? nullptr : &shape->element.front();
  }
  return shape != nullptr && shape->type == Shape::Type::kStruct &&
         std::ranges::any_of(block.value().members(), [&](const Member& member) {
           return !member.value.is_null() && shape->Find(member.key) == nullptr;
         });
}

}  // namespace scalegate::validation
