// Reads shapes from the texts that are compiled in. A fault in those is a bug, so it throws.
#include "validation/schema/shape.h"

#include <algorithm>
#include <stdexcept>

#include "base/text.h"
#include "document/yaml/yaml.h"

namespace scalegate::validation {

std::string_view ShapesText();
std::string_view FunctionCrdText();
std::string_view PolicyCrdText();

namespace {

using Type = Shape::Type;

Value ParseEmbedded(std::string_view text) {
  Result<std::vector<Value>> documents = ParseYaml(text);
  if (!documents) throw std::logic_error("an embedded schema is broken: " + documents.error().message);
  return std::move(documents->at(0));
}

Shape Int32(int64_t minimum = std::numeric_limits<int32_t>::min()) {
  Shape shape(Type::kInteger);
  shape.minimum = minimum;
  shape.maximum = std::numeric_limits<int32_t>::max();
  return shape;
}

Shape Collection(Type type, Shape element) {
  Shape shape(type);
  shape.element.push_back(std::move(element));
  return shape;
}

Shape FromWords(std::string_view words) {
  constexpr std::pair<std::string_view, Type> kTypes[] = {{"string", Type::kString},
                                                          {"boolean", Type::kBoolean},
                                                          {"integer", Type::kInteger},
                                                          {"number", Type::kNumber},
                                                          {"object", Type::kMap},
                                                          {"integer or string", Type::kIntegerOrString},
                                                          {"number or string", Type::kNumberOrString}};
  for (const auto& [name, type] : kTypes) {
    if (name == words) return Shape(type);
  }
  constexpr std::string_view kAtLeast = "int32 >= ";
  if (words == "int32") return Int32();
  if (words.starts_with(kAtLeast)) return Int32(ParseInteger(words.substr(kAtLeast.size())).value());
  if (words.find('|') == std::string_view::npos)
    throw std::logic_error("unknown shape " + std::string(words));
  Shape shape(Type::kString);
  for (const std::string_view piece : Split(words, '|')) {
    const std::string_view choice = Trim(piece);
    if (!choice.empty()) shape.choices.emplace_back(choice == R"("")" ? "" : choice);
  }
  return shape;
}

// The notation is described at the top of shapes.yaml.
Shape FromNotation(const Value& notation) {
  if (notation.is_string()) return FromWords(notation.string());
  if (notation.is_array()) return Collection(Type::kList, FromNotation(notation.At(0)));
  if (!notation["*"].is_null()) return Collection(Type::kMap, FromNotation(notation["*"]));
  Shape shape(Type::kStruct);
  for (const Member& member : notation.members()) {
    const bool required = member.key.ends_with('!') || member.key.ends_with('+');
    shape.properties.push_back({member.key.substr(0, member.key.size() - (required ? 1 : 0)),
                                FromNotation(member.value), required, !member.key.ends_with('+')});
  }
  return shape;
}

// Our own CRDs hold types but no bounds or enums.
Shape FromOpenApi(const Value& schema) {
  if (schema["x-kubernetes-int-or-string"].boolean().value_or(false)) return Shape(Type::kIntegerOrString);
  if (schema["format"].string() == "int32") return Int32();
  if (schema["items"].is_object()) return Collection(Type::kList, FromOpenApi(schema["items"]));
  if (const Value& values = schema["additionalProperties"]; values.is_object()) {
    return Collection(Type::kMap, FromOpenApi(values));
  }
  if (!schema["properties"].is_object()) return FromWords(schema["type"].string());
  Shape shape(Type::kStruct);
  const std::span<const Value> required = schema["required"].items();
  for (const Member& member : schema["properties"].members()) {
    shape.properties.push_back({member.key, FromOpenApi(member.value),
                                std::ranges::find(required, member.key, &Value::string) != required.end()});
  }
  return shape;
}

struct VersionShape {
  Kind kind;
  std::string api_version;
  Shape shape;
};

std::vector<VersionShape> LoadShapes() {
  const Value notations = ParseEmbedded(ShapesText());
  const Shape envelope = FromNotation(notations["envelope"]);
  std::vector<VersionShape> shapes;
  const auto add = [&](std::string_view api_version, std::string_view kind, const Shape& root) {
    Shape shape = envelope;
    for (const Property& property : root.properties) {
      if (envelope.Find(property.name) == nullptr) shape.properties.push_back(property);
    }
    shapes.push_back(
        {FindJudgedKind(GroupOf(api_version), kind).value(), std::string(api_version), std::move(shape)});
  };
  for (const Member& member : notations.members()) {
    const std::vector<std::string_view> title = Split(member.key, ' ');
    if (title.size() == 2) add(title[0], title[1], FromNotation(member.value));
  }
  for (const std::string_view text : {FunctionCrdText(), PolicyCrdText()}) {
    const Value crd = ParseEmbedded(text);
    const Value& spec = crd["spec"];
    for (const Value& version : spec["versions"].items()) {
      add(std::string(spec["group"].string()).append("/").append(version["name"].string()),
          spec["names"]["kind"].string(), FromOpenApi(version["schema"]["openAPIV3Schema"]));
    }
  }
  return shapes;
}

}  // namespace

Shape::Shape(Type of_type) : type(of_type) {}

const Shape* Shape::Find(std::string_view key) const {
  if (type == Type::kMap) return element.empty() ? nullptr : &element.front();
  for (const Property& property : properties) {
    if (property.name == key) return &property.shape;
  }
  return nullptr;
}

const Shape* FindShape(Kind kind, std::string_view api_version) {
  static const std::vector<VersionShape> kShapes = LoadShapes();
  for (const VersionShape& each : kShapes) {
    if (each.kind == kind && each.api_version == api_version) return &each.shape;
  }
  return nullptr;
}

}  // namespace scalegate::validation
