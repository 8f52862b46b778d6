#include "lint/schema/json_schema.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"
#include "lint/manual/manual.h"
#include "validation/schema/shape.h"
#include "validation/triggers/catalog/scaler_spec.h"

namespace scalegate::lint {
namespace {

using triggers::Parameter;
using validation::Shape;

Array List(std::initializer_list<Value> items) { return Array(items.begin(), items.end()); }

Value Reference(std::string_view name) { return Object{{"$ref", fmt::format("#/definitions/{}", name)}}; }

// Applies `then` to a map that has these members.
Value When(const Object& members, Value then) {
  Value condition = Object{{"type", "object"}};
  Array required;
  Object properties;
  for (const Member& member : members) {
    required.emplace_back(member.key);
    properties.push_back({member.key, Object{{"const", member.value}}});
  }
  condition.Set("required", std::move(required));
  condition.Set("properties", std::move(properties));
  return Object{{"if", std::move(condition)}, {"then", std::move(then)}};
}

// An editor offers the choices, and `others` says what else passes.
Value Offer(Array choices, Value others) {
  return List({Object{{"enum", std::move(choices)}}, std::move(others)});
}

class ShapeWriter {
 public:
  // func reads a number or a boolean as text, and ignores the keys of its other versions.
  ShapeWriter(KedaRelease release, bool func_yaml) : release_(release), func_yaml_(func_yaml) {}

  Value Write(const Shape& shape, FieldEntry entry, bool may_be_null = false) const {
    Array types = Types(shape.type);
    if (may_be_null) types.emplace_back("null");
    Value schema = Object{{"type", types.size() == 1 ? types.front() : types}};
    if (release_ >= shape.limits_since) WriteLimits(shape, may_be_null, schema);
    if (shape.type == Shape::Type::kStruct) WriteProperties(shape, entry, schema);
    if (!shape.element.empty())
      schema.Set(shape.type == Shape::Type::kList ? "items" : "additionalProperties",
                 Write(shape.element.front(), entry));
    return schema;
  }

 private:
  Array Types(Shape::Type type) const {
    switch (type) {
      case Shape::Type::kBoolean:
        return List({"boolean"});
      case Shape::Type::kInteger:
        return List({"integer"});
      case Shape::Type::kNumber:
        return List({"number"});
      case Shape::Type::kString:
        return func_yaml_ ? List({"string", "number", "boolean"}) : List({"string"});
      case Shape::Type::kIntegerOrString:
        return List({func_yaml_ ? "number" : "integer", "string"});
      case Shape::Type::kNumberOrString:
        return List({"number", "string"});
      case Shape::Type::kList:
        return List({"array"});
      case Shape::Type::kMap:
      case Shape::Type::kStruct:
        break;
    }
    return List({"object"});
  }

  void WriteLimits(const Shape& shape, bool may_be_null, Value& schema) const {
    Array choices;
    for (const validation::Choice& choice : shape.choices) {
      if (choice.releases.Contains(release_)) choices.emplace_back(choice.value);
    }
    if (!choices.empty() && may_be_null) choices.emplace_back();
    if (!choices.empty()) schema.Set("enum", std::move(choices));
    if (shape.minimum > INT32_MIN) schema.Set("minimum", shape.minimum);
    if (shape.maximum < INT64_MAX) schema.Set("maximum", shape.maximum);
  }

  void WriteProperties(const Shape& shape, FieldEntry entry, Value& schema) const {
    Object properties;
    Array required;
    for (const validation::Property& property : shape.properties) {
      if (!property.releases.Contains(release_)) continue;
      const FieldEntry field = entry[property.name];
      properties.push_back({property.name, Write(property.shape, field, !property.required)});
      if (!field.sentence().empty()) properties.back().value.Set("description", field.sentence());
      if (property.required) required.emplace_back(property.name);
    }
    schema.Set("properties", std::move(properties));
    if (!required.empty()) schema.Set("required", std::move(required));
    if (!func_yaml_) schema.Set("additionalProperties", false);
  }

  KedaRelease release_;
  bool func_yaml_;
};

std::string Describe(const Parameter& parameter) {
  std::vector<std::string> sources;
  for (const triggers::Source source : parameter.from) {
    constexpr const char* kNames[] = {"metadata", "a variable", "a TriggerAuthentication"};
    sources.emplace_back(kNames[static_cast<size_t>(source)]);
  }
  const std::string_view noun = parameter.grammar->noun;
  return fmt::format("{}: {}, from {}.",
                     parameter.required && parameter.default_value.empty() ? "Required" : "Optional",
                     noun.empty() ? "text" : noun, JoinList(sources, "or"));
}

// KEDA takes a value outside the choices where it is a list, has another case, or is not looked at.
Value OtherValues(const Parameter& parameter) {
  const bool is_exact = !parameter.is_list() && !parameter.any_case && !parameter.unchecked &&
                        parameter.checked.when.empty() && parameter.checked.unless.empty();
  // Empty, or with white space, a comma or a placeholder.
  return is_exact ? Object{{"pattern", R"(^$|[\s,$<])"}} : Object();
}

Value ValueSchema(const Parameter& parameter) {
  Value schema = Object{{"description", Describe(parameter)}};
  if (!parameter.default_value.empty()) schema.Set("default", parameter.default_value);
  if (!parameter.enumeration.empty()) {
    schema.Set("anyOf", Offer(Array(parameter.enumeration.begin(), parameter.enumeration.end()),
                              OtherValues(parameter)));
  } else if (parameter.grammar->name == "bool") {
    schema.Set("anyOf", Offer(List({"true", "false"}), Object()));
  }
  return schema;
}

// For a trigger that has one of the keys by which the parameter can be given.
Value RequireKey(const Parameter& parameter) {
  Array ways;
  const auto add = [&](const std::string& key) { ways.emplace_back(Object{{"required", List({key})}}); };
  for (const std::string& name : parameter.names) {
    if (parameter.ComesFrom(triggers::Source::kMetadata)) add(name);
    if (parameter.ComesFrom(triggers::Source::kEnv)) add(name + std::string(triggers::kFromEnv));
  }
  if (ways.empty()) return Object{{"required", List({"authenticationRef"})}};
  Value metadata = ways.front();
  if (ways.size() > 1) metadata = Object{{"anyOf", ways}};
  const Value in_metadata = Object{{"properties", Object{{"metadata", metadata}}}};
  if (!parameter.ComesFrom(triggers::Source::kAuth)) return in_metadata;
  return Object{{"if", Object{{"required", List({"authenticationRef"})}}}, {"else", in_metadata}};
}

// Other keys pass, since KEDA ignores them.
Value ScalerSchema(const triggers::ScalerSpec& scaler) {
  Value keys = Object();
  for (const Parameter& parameter : std::span(scaler.parameters).subspan(triggers::kFirstOwnParameter)) {
    if (!parameter.removed.empty()) {
      keys.Set(parameter.name(), Object{{"deprecationMessage", parameter.removed}, {"doNotSuggest", true}});
      continue;
    }
    for (const std::string& name : parameter.names) {
      if (parameter.ComesFrom(triggers::Source::kMetadata)) keys.Set(name, ValueSchema(parameter));
      if (parameter.ComesFrom(triggers::Source::kEnv)) {
        keys.Set(
            name + std::string(triggers::kFromEnv),
            Object{{"description", fmt::format("The target's environment variable that holds {}.", name)}});
      }
    }
  }
  Value properties = Object{{"metadata", Object{{"properties", std::move(keys)}}}};
  if (const std::string_view sentence = ScalerSentence(scaler.type); !sentence.empty())
    properties.Set("type", Object{{"description", sentence}});
  Value schema = Object{{"properties", std::move(properties)}};
  Value required;
  for (const size_t index : scaler.required) {
    const Parameter& parameter = scaler.parameters[index];
    if (!parameter.from.empty() && parameter.default_value.empty()) required.Append(RequireKey(parameter));
  }
  if (!required.is_null()) schema.Set("allOf", std::move(required));
  return schema;
}

// Other types pass, since a vendor's build may have them.
Value TriggerSchema(const triggers::ScalerCatalog& catalog, KedaRelease release) {
  Array types;
  Array sentences;
  Array scalers;
  for (const std::string_view type : catalog.types()) {
    const triggers::ScalerSpec* scaler = catalog.Find(type, release);
    if (scaler == nullptr || !scaler->releases.Contains(release)) continue;
    types.emplace_back(type);
    sentences.emplace_back(ScalerSentence(type));
    scalers.push_back(When({{"type", type}}, ScalerSchema(*scaler)));
  }
  const Value known = Object{{"enum", std::move(types)}, {"enumDescriptions", std::move(sentences)}};
  return Object{{"properties", Object{{"type", Object{{"anyOf", List({known, Object()})}}}}},
                {"allOf", std::move(scalers)}};
}

}  // namespace

Value MakeJsonSchema(const triggers::ScalerCatalog& catalog, KedaRelease release) {
  Value definitions = Object{{"trigger", TriggerSchema(catalog, release)}};
  Array documents;
  for (const KindInfo& kind : JudgedKinds()) {
    const Shape& shape = *validation::FindShape(kind.kind, kind.api_version);
    Value& schema =
        definitions.Set(kind.name, ShapeWriter(release, false).Write(shape, FieldEntry::Of(kind.kind)));
    if (kind.kind == Kind::kScaledObject || kind.kind == Kind::kScaledJob) {
      const Value spec =
          Object{{"properties", Object{{"triggers", Object{{"items", Reference("trigger")}}}}}};
      schema.Set("allOf", List({Object{{"properties", Object{{"spec", spec}}}}}));
    }
    if (kind.kind == Kind::kFunction) {
      definitions.Set(
          "funcYaml",
          ShapeWriter(release, true).Write(*shape.Find("spec"), FieldEntry::Of(kind.kind)["spec"]));
    }
    documents.push_back(When({{"apiVersion", kind.api_version}, {"kind", kind.name}}, Reference(kind.name)));
  }
  const Value is_func_yaml = Object{{"type", "object"},
                                    {"required", List({"name", "runtime"})},
                                    {"not", Object{{"required", List({"kind"})}}}};
  documents.emplace_back(Object{{"if", is_func_yaml}, {"then", Reference("funcYaml")}});
  return Object{{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "Autoscaling manifests for KEDA " + Name(release)},
                {"allOf", std::move(documents)},
                {"definitions", std::move(definitions)}};
}

}  // namespace scalegate::lint
