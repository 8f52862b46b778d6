#include "validation/schema/shape_check.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "document/json/json.h"
#include "validation/schema/rules.h"

namespace scalegate::validation {

constexpr Rule kWrongType = {
    .id = "wrong-type",
    .severity = Severity::kDeny,
    .what = "A field holds a value of another type than its schema gives it.",
    .why =
        "The API server refuses the object. Trigger metadata, labels and annotations hold only strings, and "
        "YAML reads an unquoted 10, true, yes or off as a number or a boolean.",
    .bad =
        "kind: ScaledObject\nspec:\n  triggers:\n    - type: cpu\n      metricType: Utilization\n"
        "      metadata: {value: 60}\n",
    .good =
        "kind: ScaledObject\nspec:\n  triggers:\n    - type: cpu\n      metricType: Utilization\n"
        "      metadata: {value: \"60\"}\n",
};

constexpr Rule kUnknownField = {
    .id = "unknown-field",
    .severity = Severity::kDeny,
    .what =
        "A manifest has a field that its kind lacks. A misspelt or misplaced field is denied; any other only "
        "warns, since a newer version may have it. Checked offline only.",
    .why =
        "kubectl refuses the manifest, and other tools let the API server drop the field before any webhook "
        "sees it.",
    .bad = "kind: ScaledObject\nspec:\n  pollingIntervall: 10\n",
    .good = "kind: ScaledObject\nspec:\n  minReplicaCount: 0\n  pollingInterval: 10\n",
};

constexpr Rule kMissingField = {
    .id = "missing-field",
    .severity = Severity::kDeny,
    .what = "A field that the schema requires is absent or empty. Checked offline only.",
    .why = "The API server refuses the object.",
    .bad =
        "kind: TriggerAuthentication\nspec:\n  secretTargetRef:\n    - {parameter: password, name: kafka}\n",
    .good =
        "kind: TriggerAuthentication\nspec:\n  secretTargetRef:\n"
        "    - {parameter: password, name: kafka, key: password}\n",
};

constexpr Rule kSchemaViolation = {
    .id = "schema-violation",
    .severity = Severity::kDeny,
    .what =
        "A value is outside the schema's choices or bounds, or a name or a label is malformed. Checked "
        "offline only.",
    .why = "The API server refuses the object.",
    .bad = "kind: ScaledJob\nspec:\n  rollout: {propagationPolicy: Foreground}\n",
    .good = "kind: ScaledJob\nspec:\n  rollout: {propagationPolicy: foreground}\n",
};

namespace {

using Type = Shape::Type;

bool HasType(const Value& value, Type type) {
  switch (type) {
    case Type::kString:
      return value.is_string();
    case Type::kBoolean:
      return value.boolean().has_value();
    case Type::kInteger:
      return value.integer().has_value();
    case Type::kNumber:
      return value.number().has_value();
    case Type::kIntegerOrString:
      return value.is_string() || value.integer();
    case Type::kNumberOrString:
      return value.is_string() || value.number();
    case Type::kList:
      return value.is_array();
    case Type::kMap:
    case Type::kStruct:
      return value.is_object();
  }
  return false;
}

std::string_view Expected(Type type) {
  constexpr std::string_view kNames[] = {
      "a boolean", "an integer", "a number", "a string", "an integer or a string", "a number or a string",
      "a list",    "a map",      "a map"};
  return kNames[static_cast<size_t>(type)];
}

std::string TypeFix(const Value& value, Type type) {
  if (HasType("", type) && value.number()) return "put it in quotes";
  if (HasType("", type) && value.boolean().has_value()) {
    return "put it in quotes, as YAML reads true, false, yes, no, on and off as booleans";
  }
  if (type == Type::kBoolean) return "write true or false, without quotes";
  if (type == Type::kInteger || type == Type::kNumber) {
    if (ParseInteger(value.string())) return "remove the quotes";
    return type == Type::kInteger ? "write a whole number, without quotes or a unit"
                                  : "write it without quotes";
  }
  if (type == Type::kList) return R"(start each entry with "- ")";
  if (value.is_null()) return "fill in the entry or remove it";
  if (type == Type::kMap || type == Type::kStruct)
    return R"(write "key: value" lines, with no dash before them)";
  return "write it as one string";
}

// The value itself only where it cannot be a credential.
std::string Show(const Value& value, Type type) {
  constexpr double kSmall = 1000;
  if (value.is_string() && (type == Type::kBoolean || type == Type::kInteger || type == Type::kNumber)) {
    return Quote(value.string());
  }
  return std::abs(value.number().value_or(kSmall)) < kSmall ? ToJson(value) : "the value";
}

void ReportType(const Field& field, Type type, Report& report) {
  const Value& value = field.value();
  report.Add(
      kWrongType, field,
      fmt::format("{} is {}, but must be {}", Show(value, type), Describe(value.type()), Expected(type)),
      TypeFix(value, type));
}

// Whether `shape` has a field of this name that is, like the value, a map, a list or a scalar.
bool CanHold(const Shape& shape, const Member& member) {
  const Shape* field = shape.Find(member.key);
  if (field == nullptr) return false;
  return member.value.is_null() || (HasType(Object(), field->type) == member.value.is_object() &&
                                    HasType(Array(), field->type) == member.value.is_array());
}

// The dotted way down from `shape` to a place for `member`, through maps with fixed fields. Empty if none.
std::string FindBelow(const Shape& shape, const Member& member) {
  for (const Property& property : shape.properties) {
    if (property.shape.type != Type::kStruct) continue;
    if (CanHold(property.shape, member)) return property.name;
    if (const std::string rest = FindBelow(property.shape, member); !rest.empty())
      return property.name + "." + rest;
  }
  return "";
}

// A map with fixed fields on the way down to a value.
struct Scope {
  const Shape& shape;
  const Field& field;
  const Scope* outer;
};

class ShapeCheck {
 public:
  ShapeCheck(const RuleInput& input, Report& report) : input_(input), report_(report) {}

  void Check(const Field& field, const Shape& shape, const Scope* outer) {
    const Value& value = field.value();
    if (!HasType(value, shape.type)) return ReportType(field, shape.type, report_);
    if (input_.offline) CheckBounds(field, shape);
    for (size_t index = 0; index < value.items().size(); ++index) {
      Check(field.At(index), shape.element.front(), outer);
    }
    if (shape.type != Type::kStruct && shape.element.empty()) return;
    const Scope scope{shape, field, outer};
    std::vector<std::string_view> misspelt;
    for (const Member& member : value.members()) {
      const Shape* inner = shape.Find(member.key);
      if (inner == nullptr) {
        if (input_.offline) ReportUnknown(member, scope, misspelt);
      } else if (NeedsCheck(member.value, *inner)) {
        Check(field.Child(member), *inner, &scope);
      }
    }
    if (input_.offline) CheckRequired(field, shape, misspelt);
  }

 private:
  // On the server, a scalar of the right type costs no more than this.
  bool NeedsCheck(const Value& value, const Shape& shape) const {
    return !value.is_null() &&
           (input_.offline || value.is_array() || value.is_object() || !HasType(value, shape.type));
  }

  void CheckBounds(const Field& field, const Shape& shape) {
    if (!shape.choices.empty() && std::ranges::find(shape.choices, field.string()) == shape.choices.end()) {
      const std::vector<std::string_view> choices(shape.choices.begin(), shape.choices.end());
      report_.Add(kSchemaViolation, field,
                  fmt::format("{} is not a value that the schema allows", Quote(field.string())),
                  SuggestChoice(field.string(), choices));
    }
    const std::optional<int64_t> number = field.integer();
    if (number && *number < shape.minimum) {
      report_.Add(kSchemaViolation, field, fmt::format("{} is below the schema's minimum", *number),
                  fmt::format("use {} or more", shape.minimum));
    } else if (number && *number > shape.maximum) {
      report_.Add(kSchemaViolation, field, fmt::format("{} is above the schema's maximum", *number),
                  fmt::format("use {} or less", shape.maximum));
    }
  }

  void CheckRequired(const Field& field, const Shape& shape, const std::vector<std::string_view>& misspelt) {
    for (const Property& property : shape.properties) {
      if (!property.required || std::ranges::find(misspelt, property.name) != misspelt.end()) continue;
      const Field member = field[property.name];
      if (!member.present()) {
        report_.Add(kMissingField, member, "this required field is missing",
                    fmt::format("add {}, which is {}", property.name, Expected(property.shape.type)));
      } else if (!property.may_be_empty && (member.value() == "" || member.value() == Array())) {
        report_.Add(kMissingField, member, "this required field is empty", "fill it in");
      }
    }
  }

  void ReportUnknown(const Member& member, const Scope& scope, std::vector<std::string_view>& misspelt) {
    const Field field = scope.field.Child(member);
    std::vector<std::string_view> names;
    for (const Property& property : scope.shape.properties) names.push_back(property.name);
    const std::string message =
        fmt::format("{} is not a field here, so it would be refused or dropped", Quote(member.key));
    if (const std::optional<std::string_view> meant = NearestMatch(member.key, names)) {
      misspelt.push_back(*meant);
      report_.Add(kUnknownField, field, message, fmt::format("did you mean {}?", Quote(*meant)));
    } else if (const std::optional<std::string> home = FindHome(member, scope)) {
      report_.Add(kUnknownField, field, message, fmt::format("move it to {}", input_.FieldName(*home)));
    } else {
      report_
          .Add(kUnknownField, field, message,
               fmt::format("remove it, unless your cluster has a newer version; the fields here are {}",
                           QuoteList(names, "and")))
          .severity = Severity::kWarn;
    }
  }

  // Where a field of this name belongs, if it is only indented too little or too far.
  static std::optional<std::string> FindHome(const Member& member, const Scope& scope) {
    if (const std::string below = FindBelow(scope.shape, member); !below.empty()) {
      return scope.outer == nullptr ? below : scope.field.path().ToString() + "." + below;
    }
    for (const Scope* outer = scope.outer; outer != nullptr; outer = outer->outer) {
      if (!CanHold(outer->shape, member) || outer->field[member.key].present()) continue;
      return outer->field.path().ToString();
    }
    return std::nullopt;
  }

  const RuleInput& input_;
  Report& report_;
};

}  // namespace

void CheckShape(const RuleInput& input, const Shape& shape, Report& report) {
  ShapeCheck(input, report).Check(input.subject.root(), shape, nullptr);
}

}  // namespace scalegate::validation
