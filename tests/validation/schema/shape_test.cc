#include "validation/schema/shape.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include <gtest/gtest.h>

#include "document/yaml/yaml.h"
#include "tests/e2e/process.h"

namespace scalegate::validation {
namespace {

using Type = Shape::Type;

std::string ApiVersion(const KindInfo& kind) { return std::string(kind.api_version); }

std::string_view OpenApiType(Type type) {
  constexpr std::string_view kNames[] = {"boolean", "integer", "number", "string", "",
                                         "?",       "array",   "object", "object"};
  return kNames[static_cast<size_t>(type)];
}

void ExpectSame(const Shape& shape, const Value& schema, const std::string& path) {
  SCOPED_TRACE(path);
  ASSERT_EQ(OpenApiType(shape.type), schema["type"].string());
  std::set<std::string> choices;
  for (const Value& choice : schema["enum"].items()) choices.emplace(choice.string());
  EXPECT_EQ(std::set(shape.choices.begin(), shape.choices.end()), choices);
  const bool is_int32 = schema["format"] == "int32";
  EXPECT_EQ(shape.minimum, schema["minimum"].integer().value_or(is_int32 ? INT32_MIN : INT64_MIN));
  EXPECT_EQ(shape.maximum, is_int32 ? INT32_MAX : INT64_MAX);
  for (const Shape& element : shape.element) {
    ExpectSame(element, schema[shape.type == Type::kList ? "items" : "additionalProperties"], path + "[]");
  }
  if (shape.type != Type::kStruct) return;
  EXPECT_EQ(shape.properties.size(), schema["properties"].members().size());
  for (const Property& property : shape.properties) {
    const Value& inner = schema["properties"][property.name];
    const bool required = std::ranges::count(schema["required"].items(), property.name, &Value::string) > 0;
    EXPECT_EQ(property.required, required && inner["default"].is_null()) << property.name;
    EXPECT_EQ(property.may_be_empty, inner["minItems"].is_null() && inner["minLength"].is_null())
        << property.name;
    ExpectSame(property.shape, inner, path + "." + property.name);
  }
}

TEST(Shapes, CoverEveryJudgedKind) {
  for (const KindInfo& kind : JudgedKinds()) {
    const Shape* shape = FindShape(kind.kind, ApiVersion(kind));
    ASSERT_NE(shape, nullptr) << kind.name;
    EXPECT_EQ(shape->Find("spec")->type, Type::kStruct) << kind.name;
  }
}

TEST(Shapes, MatchKedasOwnCrds) {
  const char* shared = std::getenv("SCALEGATE_SHARED");
  if (shared == nullptr)
    GTEST_SKIP() << "SCALEGATE_SHARED does not name a folder with KEDA's CRDs in keda/crds";
  for (const KindInfo& kind : JudgedKinds()) {
    if (!kind.group().ends_with("keda.sh")) continue;
    const std::string file = std::string(shared) + "/keda/crds/" + std::string(kind.group()) + "_" +
                             std::string(kind.plural) + ".yaml";
    const Value crd = ParseYaml(e2e::ReadText(file))->at(0);
    ExpectSame(*FindShape(kind.kind, ApiVersion(kind))->Find("spec"),
               crd["spec"]["versions"].At(0)["schema"]["openAPIV3Schema"]["properties"]["spec"],
               std::string(kind.name));
  }
}

}  // namespace
}  // namespace scalegate::validation
