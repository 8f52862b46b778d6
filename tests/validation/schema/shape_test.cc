#include "validation/schema/shape.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <set>

#include <gtest/gtest.h>

#include "document/yaml/yaml.h"
#include "tests/e2e/process.h"

namespace scalegate::validation {
namespace {

using Type = Shape::Type;

std::string_view OpenApiType(Type type) {
  constexpr std::string_view kNames[] = {"boolean", "integer", "number", "string", "",
                                         "?",       "array",   "object", "object"};
  return kNames[static_cast<size_t>(type)];
}

void ExpectSame(const Shape& shape, const Value& schema, KedaRelease release, const std::string& path) {
  SCOPED_TRACE(path);
  ASSERT_EQ(OpenApiType(shape.type), schema["type"].string());
  const bool is_enforced = release >= shape.limits_since;
  std::set<std::string> ours;
  for (const Choice& choice : shape.choices) {
    if (is_enforced && choice.releases.Contains(release)) ours.insert(choice.value);
  }
  std::set<std::string> theirs;
  for (const Value& choice : schema["enum"].items()) theirs.emplace(choice.string());
  EXPECT_EQ(ours, theirs);
  const bool is_int32 = schema["format"] == "int32";
  if (is_enforced) {
    EXPECT_EQ(shape.minimum, schema["minimum"].integer().value_or(is_int32 ? INT32_MIN : INT64_MIN));
  } else {
    EXPECT_TRUE(schema["minimum"].is_null());
  }
  EXPECT_EQ(shape.maximum, schema["maximum"].integer().value_or(is_int32 ? INT32_MAX : INT64_MAX));
  for (const Shape& element : shape.element) {
    ExpectSame(element, schema[shape.type == Type::kList ? "items" : "additionalProperties"], release,
               path + "[]");
  }
  if (shape.type != Type::kStruct) return;
  size_t properties = 0;
  for (const Property& property : shape.properties) {
    if (!property.releases.Contains(release)) continue;
    // The HTTP add-on's CRD at hand is older than 0.16, which added these.
    if (property.name == "maxPendingRequests" || property.name == "overflow") continue;
    ++properties;
    const Value& inner = schema["properties"][property.name];
    const bool required = std::ranges::count(schema["required"].items(), property.name, &Value::string) > 0;
    EXPECT_EQ(property.required, required && inner["default"].is_null()) << property.name;
    EXPECT_EQ(property.non_empty_since && release >= *property.non_empty_since,
              required && !(inner["minItems"].is_null() && inner["minLength"].is_null()))
        << property.name;
    ExpectSame(property.shape, inner, release, path + "." + property.name);
  }
  EXPECT_EQ(properties, schema["properties"].members().size());
}

TEST(Shapes, CoverEveryJudgedKind) {
  for (const KindInfo& kind : JudgedKinds()) {
    const Shape* shape = FindShape(kind.kind, kind.api_version);
    ASSERT_NE(shape, nullptr) << kind.name;
    EXPECT_EQ(shape->Find("spec")->type, Type::kStruct) << kind.name;
  }
}

TEST(Shapes, MatchKedasOwnCrds) {
  const char* shared = std::getenv("SCALEGATE_SHARED");
  if (shared == nullptr) GTEST_SKIP() << "SCALEGATE_SHARED does not name a folder with KEDA's CRDs in keda/";
  const std::filesystem::path root = std::filesystem::path(shared) / "keda";
  std::map<KedaRelease, std::filesystem::path> folders = {{KedaRelease::k2_20, root / "crds"}};
  for (const auto& entry : std::filesystem::directory_iterator(root / "older")) {
    folders[*ParseRelease(entry.path().filename().string())] = entry.path();
  }
  ASSERT_EQ(folders.size(), 7U);
  for (const auto& [release, folder] : folders) {
    for (const KindInfo& kind : JudgedKinds()) {
      const std::filesystem::path file =
          folder / (std::string(kind.group()) + "_" + std::string(kind.plural) + ".yaml");
      const bool must_exist =
          kind.group() == "keda.sh" || (release == KedaRelease::k2_20 && kind.group().ends_with(".keda.sh"));
      if (!must_exist && !std::filesystem::exists(file)) continue;
      const Value crd = ParseYaml(e2e::ReadText(file))->at(0);
      ExpectSame(*FindShape(kind.kind, kind.api_version)->Find("spec"),
                 crd["spec"]["versions"].At(0)["schema"]["openAPIV3Schema"]["properties"]["spec"], release,
                 Name(release) + " " + std::string(kind.name));
    }
  }
}

}  // namespace
}  // namespace scalegate::validation
