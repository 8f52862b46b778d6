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

// Removes `<marker><release>` from the end of the text.
std::optional<KedaRelease> TakeRelease(std::string_view& text, std::string_view marker) {
  const size_t at = text.rfind(marker);
  if (at == std::string_view::npos) return std::nullopt;
  const KedaRelease release = *ParseRelease(text.substr(at + marker.size()));
  text = text.substr(0, at);
  return release;
}

ReleaseRange TakeRange(std::string_view& text) {
  const KedaRelease until = TakeRelease(text, " until ").value_or(kNewestRelease);
  return {TakeRelease(text, " since ").value_or(kOldestRelease), until};
}

Shape FromWords(std::string_view words) {
  if (const std::optional<KedaRelease> since = TakeRelease(words, "; enforced since ")) {
    Shape shape = FromWords(words);
    shape.limits_since = *since;
    return shape;
  }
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
  if (words.starts_with("int32 ")) {
    const std::vector<std::string_view> parts = Split(words, ' ');
    Shape shape = Int32(ParseInteger(parts.at(1)).value());
    shape.maximum = ParseInteger(parts.at(3)).value();
    return shape;
  }
  if (words.find('|') == std::string_view::npos)
    throw std::logic_error("unknown shape " + std::string(words));
  Shape shape(Type::kString);
  for (const std::string_view piece : Split(words, '|')) {
    std::string_view choice = Trim(piece);
    const ReleaseRange releases = TakeRange(choice);
    if (!choice.empty()) shape.choices.push_back({std::string(choice == R"("")" ? "" : choice), releases});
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
    std::string_view name = member.key;
    const ReleaseRange releases = TakeRange(name);
    const std::optional<KedaRelease> non_empty_since =
        name.ends_with('+') ? kOldestRelease : TakeRelease(name, "+");
    const bool required = non_empty_since || name.ends_with('!');
    shape.properties.push_back({std::string(name.substr(0, name.find_first_of("!+"))),
                                FromNotation(member.value), required, non_empty_since, releases});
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

bool Shape::DependsOnRelease() const {
  return limits_since != kOldestRelease ||
         std::ranges::any_of(choices, [](const Choice& choice) { return choice.releases != ReleaseRange(); });
}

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
