#include "validation/schema/shape_check.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/credentials.h"
#include "base/text.h"
#include "base/wording.h"
#include "document/json/json.h"
#include "validation/schema/newer_fields.h"
#include "validation/schema/rules.h"
#include "validation/triggers/harmless_values.h"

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
        "offline, and where KEDA's releases differ.",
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
std::optional<std::string> Show(const Value& value, Type type) {
  constexpr double kSmall = 1000;
  if (value.is_string() && (type == Type::kBoolean || type == Type::kInteger || type == Type::kNumber)) {
    return Quote(value.string());
  }
  return std::abs(value.number().value_or(kSmall)) < kSmall ? std::optional(ToJson(value)) : std::nullopt;
}

// The same value with or without quotes, if that has the type.
Value Requoted(const Value& value, Type type) {
  if (HasType("", type))
    return value.number() || value.boolean().has_value() ? Value(ToJson(value)) : Value();
  const Result<Value> bare = ParseJson(std::string(value.string()), {.max_values = 1});
  return bare && !bare->is_array() && !bare->is_object() && HasType(*bare, type) ? *bare : Value();
}

// Whether the value is one item of such a list. With a comma or a space it may be several.
bool IsSoleItem(const Value& value, const Shape& list) {
  return list.type == Type::kList && list.element.front().type == Type::kString && !value.string().empty() &&
         value.string().find_first_of(", \n") == std::string_view::npos;
}

void ReportType(const Field& field, const Shape& shape, bool may_show, Report& report) {
  const Type type = shape.type;
  const Value& value = field.value();
  const std::optional<std::string> shown = may_show ? Show(value, type) : std::nullopt;
  Finding& finding = report.Add(kWrongType, field,
                                fmt::format("{} is {}, but must be {}", shown.value_or("the value"),
                                            Describe(value.type()), Describe(type)),
                                TypeFix(value, type));
  finding.RestsOn(Describe(value.type()));
  if (shown && value.is_string()) finding.secrecy = Secrecy::kPublic;
  if (Value requoted = Requoted(value, type); !requoted.is_null())
    finding.edit = Edit::Set(finding.field, std::move(requoted));
  if (IsSoleItem(value, shape)) finding.edit = Edit::Set(finding.field, Array(1, value));
}

// Whether `shape` has a field of this name that is, like the value, a map, a list or a scalar.
bool CanHold(const Shape& shape, std::string_view key, const Value& value) {
  const Shape* field = shape.Find(key);
  if (field == nullptr) return false;
  return value.is_null() || (HasType(Object(), field->type) == value.is_object() &&
                             HasType(Array(), field->type) == value.is_array());
}

// A scalar with a one-word key, such as `replicas` or `name`, means something else in each block. It surely
// belongs to `home` only if it stands right where a slip of indentation would have put it.
bool SurelyBelongsTo(const Field& home, const Member& member, const Field& parent) {
  if (member.value.is_object() || member.value.is_array() || Lower(member.key) != member.key) return true;
  const std::span<const Member> siblings = parent.value().members();
  if (parent.path().StartsWith(home.path())) return &member == &siblings.back();
  return &member != &siblings.front() && &(&member - 1)->value == &home.value();
}

// Adds the maps with fixed fields below `field` that have a place for `member`.
void FindBelow(const Shape& shape, const Field& field, const Member& member, std::vector<Field>& homes) {
  for (const Property& property : shape.properties) {
    if (property.shape.type != Type::kStruct) continue;
    if (CanHold(property.shape, member.key, member.value)) homes.push_back(field[property.name]);
    FindBelow(property.shape, field[property.name], member, homes);
  }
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
    if (!HasType(value, shape.type)) return ReportType(field, shape, MayShow(field, outer), report_);
    if (ChecksLimits(shape)) CheckLimits(field, shape);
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
    if (input_.offline) CheckProperties(field, shape, misspelt);
  }

 private:
  // In a trigger's metadata, the catalog decides.
  bool MayShow(const Field& field, const Scope* parent) const {
    if (parent == nullptr || parent->outer == nullptr || parent->field.key() != "metadata") return true;
    const Value& type = parent->outer->field.value()["type"];
    return !type.is_string() || triggers::IsHarmlessValue(input_.catalog, type.string(), field.key(), "");
  }

  // The API server has enforced its own release's limits, but a later release's may be stricter. One that is
  // newer than the shapes may have more choices.
  bool ChecksLimits(const Shape& shape) const {
    return input_.offline || (shape.DependsOnRelease() && !input_.release.is_newer_than_known());
  }

  // On the server, a scalar of the right type costs no more than this.
  bool NeedsCheck(const Value& value, const Shape& shape) const {
    return !value.is_null() &&
           (ChecksLimits(shape) || value.is_array() || value.is_object() || !HasType(value, shape.type));
  }

  // The release is asked only about a value that some release refuses, so a sound object is checked once.
  bool IsRefused(std::string_view value, const Shape& shape) const {
    if (shape.choices.empty()) return false;
    const auto choice = std::ranges::find(shape.choices, value, &Choice::value);
    if (choice != shape.choices.end() && input_.release.Within(choice->releases)) return false;
    return input_.release.Since(shape.limits_since);
  }

  void CheckLimits(const Field& field, const Shape& shape) {
    if (IsRefused(field.string(), shape)) {
      std::vector<std::string_view> choices;
      for (const Choice& choice : shape.choices) {
        if (input_.release.Within(choice.releases)) choices.push_back(choice.value);
      }
      Finding& finding =
          report_.Add(kSchemaViolation, field,
                      fmt::format("{} is not a value that the schema allows", Quote(field.string())),
                      SuggestChoice(field.string(), choices));
      finding.secrecy = Secrecy::kPublic;
      // Another release's choice is no misspelling.
      const bool is_known = std::ranges::count(shape.choices, field.string(), &Choice::value) > 0;
      if (const auto meant = SoleNearMiss(field.string(), choices); meant && !is_known)
        finding.edit = Edit::Set(finding.field, *meant);
    }
    const std::optional<int64_t> number = field.integer();
    if (number && *number < shape.minimum && input_.release.Since(shape.limits_since)) {
      report_.Add(kSchemaViolation, field, fmt::format("{} is below the schema's minimum", *number),
                  fmt::format("use {} or more", shape.minimum));
    } else if (number && *number > shape.maximum) {
      report_.Add(kSchemaViolation, field, fmt::format("{} is above the schema's maximum", *number),
                  fmt::format("use {} or less", shape.maximum));
    }
  }

  // No flag names a release of the HTTP add-on, or one of KEDA after the newest.
  bool MayBeNewer() const {
    const std::string_view group = Info(input_.subject.kind()).group();
    return group == "http.keda.sh" || (group.ends_with("keda.sh") && input_.release.Since(kNewestRelease));
  }

  void CheckProperties(const Field& field, const Shape& shape,
                       const std::vector<std::string_view>& misspelt) {
    for (const Property& property : shape.properties) {
      if (property.releases != ReleaseRange() && field[property.name].present() &&
          !input_.release.Within(property.releases)) {
        report_
            .Add(kUnknownField, field[property.name],
                 "this release of KEDA has no such field, so it would be refused or dropped",
                 "remove it, or upgrade KEDA")
            .part = Part::kKey;
      }
      if (!property.required || std::ranges::find(misspelt, property.name) != misspelt.end()) continue;
      const Field member = field[property.name];
      if (!member.present()) {
        Finding& finding =
            report_.Add(kMissingField, member, "this required field is missing",
                        fmt::format("add {}, which is {}", property.name, Describe(property.shape.type)));
        if (HoldsUnknownField(input_.subject, field) && MayBeNewer()) finding.severity = Severity::kWarn;
      } else if (property.non_empty_since && (member.value() == "" || member.value() == Array()) &&
                 input_.release.Since(*property.non_empty_since)) {
        report_.Add(kMissingField, member, "this required field is empty", "fill it in");
      }
    }
  }

  void ReportUnknown(const Member& member, const Scope& scope, std::vector<std::string_view>& misspelt) {
    const Field field = scope.field.Child(member);
    std::vector<std::string_view> names;
    std::vector<std::string_view> taken;
    for (const Property& property : scope.shape.properties) {
      names.push_back(property.name);
      if (scope.field[property.name].present()) taken.push_back(property.name);
    }
    Finding& finding = report_.Add(
        kUnknownField, field,
        fmt::format("{} is not a field here, so it would be refused or dropped", Quote(ShownKey(member.key))),
        "");
    finding.part = Part::kKey;
    if (const std::optional<std::string_view> meant = NearestMatch(member.key, names, taken)) {
      misspelt.push_back(*meant);
      finding.fix = fmt::format("did you mean {}?", Quote(*meant));
      const bool fits =
          CanHold(scope.shape, *meant, member.value) || IsSoleItem(member.value, *scope.shape.Find(*meant));
      if (fits && SoleNearMiss(member.key, names, taken))
        finding.edit = Edit::Rename(finding.field, std::string(*meant));
    } else if (const std::vector<Field> homes = FindHomes(member, scope); !homes.empty()) {
      finding.fix = fmt::format("move it to {}", input_.FieldName(homes.front().path().ToString()));
      const Field place = homes.front()[member.key];
      if (homes.size() == 1 && !place.present() && SurelyBelongsTo(homes.front(), member, scope.field))
        finding.edit = Edit::Move(finding.field, place.path());
    } else if (const std::optional<std::string_view> twin = NearestMatch(member.key, taken)) {
      finding.fix = fmt::format("remove it, since {} is set too", Quote(*twin));
    } else {
      finding.fix = fmt::format("remove it, unless your cluster has a newer version; the fields here are {}",
                                QuoteList(names, "and"));
      finding.severity = Severity::kWarn;
    }
  }

  // Where a field of this name may belong, if it is only indented too little or too far.
  static std::vector<Field> FindHomes(const Member& member, const Scope& scope) {
    std::vector<Field> homes;
    FindBelow(scope.shape, scope.field, member, homes);
    for (const Scope* outer = scope.outer; outer != nullptr; outer = outer->outer) {
      if (CanHold(outer->shape, member.key, member.value) && !outer->field[member.key].present())
        homes.push_back(outer->field);
    }
    return homes;
  }

  const RuleInput& input_;
  Report& report_;
};

}  // namespace

std::string_view Describe(Shape::Type type) {
  constexpr std::string_view kNames[] = {
      "a boolean", "an integer", "a number", "a string", "an integer or a string", "a number or a string",
      "a list",    "a map",      "a map"};
  return kNames[static_cast<size_t>(type)];
}

void CheckShape(const RuleInput& input, const Shape& shape, Report& report) {
  ShapeCheck(input, report).Check(input.subject.root(), shape, nullptr);
}

}  // namespace scalegate::validation
