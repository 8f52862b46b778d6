#include "policy/unknown_fields.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/wording.h"
#include "policy/rules.h"
#include "policy/variables.h"
#include "validation/schema/shape.h"

namespace scalegate::policy {
namespace {

using validation::Shape;
using Steps = std::span<const cel::FieldRead::value_type>;

// What stands at the end of the steps. Null if there is nothing. A part that the schema does not describe is
// a map without an element, and so is everything below it.
const Shape* Walk(const Shape* shape, Steps steps) {
  static const Shape kAnything(Shape::Type::kMap);
  for (const std::optional<std::string_view>& step : steps) {
    if (shape == nullptr) break;
    if (shape->type == Shape::Type::kStruct) {
      shape = step ? shape->Find(*step) : &kAnything;
    } else if (shape->type == Shape::Type::kMap || (shape->type == Shape::Type::kList && !step)) {
      shape = shape->element.empty() ? &kAnything : &shape->element.front();
    } else {
      shape = nullptr;
    }
  }
  return shape;
}

std::string PathText(Steps steps) {
  std::string text;
  for (const std::optional<std::string_view>& step : steps)
    text += step ? fmt::format("{}{}", text.empty() ? "" : ".", *step) : "[]";
  return text;
}

void CheckRead(const Field& expression, Steps steps, std::span<const Kind> kinds, Report& report) {
  bool has_parent = false;
  std::vector<std::string_view> siblings;
  for (const Kind kind : kinds) {
    const Shape* parent =
        Walk(validation::FindShape(kind, Info(kind).api_version), steps.first(steps.size() - 1));
    if (Walk(parent, steps.last(1)) != nullptr) return;
    if (parent == nullptr) continue;
    has_parent = true;
    for (const validation::Property& property : parent->properties) siblings.push_back(property.name);
  }
  if (!has_parent) return;  // The first unknown field on the way has been reported.
  const std::optional<std::string_view> nearest = NearestMatch(steps.back().value(), siblings);
  report
      .Add(
          kPolicyUnknownField, expression,
          fmt::format("no {} has the field {}, so the expression always finds it absent",
                      kinds.size() == 1 ? Info(kinds.front()).name : "selected kind", Quote(PathText(steps))),
          nearest ? fmt::format("did you mean {}?", Quote(*nearest))
                  : "correct the path, or select a kind that has it")
      .RestsOn(PathText(steps));
}

}  // namespace

void CheckFieldReads(const Field& expression, const cel::Program& program, std::span<const Kind> kinds,
                     Report& report) {
  std::set<cel::FieldRead> seen;
  for (const size_t variable : {kObjectVariable, kOldObjectVariable}) {
    for (const cel::FieldRead& read : program.FieldReads(variable)) {
      // The compiler checks the fields outside `spec`.
      if (read.front() == "spec" && seen.insert(read).second) CheckRead(expression, read, kinds, report);
    }
  }
}

}  // namespace scalegate::policy
