#include <random>

#include <gtest/gtest.h>

#include "base/text.h"
#include "document/field.h"
#include "document/json/json.h"
#include "document/json/plain_text.h"

namespace scalegate {
namespace {

TEST(Json, ReadsAsTheApiServerDoes) {
  const Value value =
      *ParseJson(R"({"a": 1, "a": 2, "big": 9223372036854775807, "whole": 1e3, "nul": "x\u0000y"})");
  EXPECT_EQ(value["a"].integer(), 2);
  EXPECT_EQ(value["big"].integer(), INT64_MAX);
  EXPECT_EQ(value["whole"].integer(), 1000);
  EXPECT_EQ(value["nul"].string().size(), 3U);
  EXPECT_TRUE(value["absent"]["deeper"].At(3).is_null());
}

TEST(Json, RefusesBadInputWithAReason) {
  for (const std::string& text : {std::string(), std::string("{"), std::string("[1,]"), std::string("{} x"),
                                  std::string("{}\0x", 4), std::string("\"\xff\""), std::string("1e999"),
                                  std::string(kMaxNesting + 1, '[') + std::string(kMaxNesting + 1, ']')}) {
    const Result<Value> result = ParseJson(text);
    ASSERT_FALSE(result) << text;
    EXPECT_NE(result.error().message, "");
  }
  EXPECT_TRUE(ParseJson(std::string(kMaxNesting, '[') + std::string(kMaxNesting, ']')));
  EXPECT_FALSE(ParseJson("[1,2,3,4]", {.max_values = 3}));
}

TEST(Json, FindsEachSpecialByteAtEveryOffset) {
  for (size_t offset = 0; offset < 40; ++offset) {
    for (int byte = 0; byte < 256; ++byte) {
      const std::string text = std::string(offset, '\xE9') + static_cast<char>(byte) + "0123456789";
      const bool is_special = byte < ' ' || byte == '"' || byte == '\\';
      ASSERT_EQ(json::PlainLength(text), is_special ? offset : text.size()) << offset << ", " << byte;
    }
    const std::string before(offset, 'x');
    EXPECT_EQ(*ParseJson("[\"" + before + R"(\n\"\u00e9y", 12])"), Value(Array{before + "\n\"éy", 12}));
    EXPECT_FALSE(ParseJson("\"" + before + "\ty\""));
    EXPECT_FALSE(ParseJson("\"" + before));
  }
}

TEST(JsonDocument, ACopyOfAPartOutlivesIt) {
  Value part;
  {
    const JsonDocument document =
        *JsonDocument::Parse(R"({"spec": {"hosts": ["a name too long to be kept inline"]}})");
    part = document.root()["spec"];
  }
  part.FindMutable("hosts")->Append("b");
  EXPECT_EQ(ToJson(part), R"({"hosts":["a name too long to be kept inline","b"]})");
}

TEST(JsonDocument, HoldsContainersOfEverySize) {
  Array containers;
  Array items;
  Object members;
  for (int size = 0; size < 300; ++size) {
    containers.emplace_back(Object{{"items", items}, {"members", members}});
    items.emplace_back(size);
    members.push_back({std::to_string(size), size});
  }
  const Value written = std::move(containers);
  EXPECT_TRUE(JsonDocument::Parse(ToJson(written))->root() == written);
}

TEST(Json, WritesAnyBytesAsValidText) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text(random() % 12, ' ');
    for (char& c : text) c = static_cast<char>(round % 2 == 0 ? random() % 128 : random());
    const Result<Value> read = ParseJson(ToJson(Array{text}));
    ASSERT_TRUE(read) << read.error().message;
    EXPECT_EQ(read->At(0).string() == text, FindInvalidUtf8(text) == std::string::npos);
  }
}

TEST(Json, DigestIgnoresOnlyOrder) {
  const uint64_t digest = Digest(*ParseJson(R"({"a": 1, "b": [true, "x"]})"));
  EXPECT_EQ(Digest(*ParseJson(R"({"b": [true, "x"], "a": 1.0})")), digest);
  EXPECT_NE(Digest(*ParseJson(R"({"a": 1, "b": ["x", true]})")), digest);
}

TEST(Json, DigestStaysWhatAnnotationsHaveStored) {
  EXPECT_EQ(Digest(*ParseJson(R"({"b": "\\t\t\n\r\b\f\u001f\"é", "a": [1e300, 0.1, null]})")),
            0x4fa40371409d8e3aU);
}

TEST(Json, SkipsManagedFieldsOnlyInMetadata) {
  const std::string text = R"({"metadata":{"managedFields":[{"f:]\"":[]}],"a":1},"managedFields":[]})";
  EXPECT_EQ(ToJson(*ParseJson(text, {.drop_managed_fields = true})),
            R"({"metadata":{"a":1},"managedFields":[]})");
  for (size_t size = 0; size < text.size(); ++size)
    EXPECT_FALSE(ParseJson(text.substr(0, size), {.drop_managed_fields = true})) << size;
}

TEST(Json, SkipsOnlyAnObjectsOwnStatus) {
  const Result<Value> review = ParseJson(
      R"({"request":{"object":{"status":{"a":"}"},"spec":{"object":{"status":{}}}},"oldObject":{"status":{}}}})",
      {.drop_status = true});
  EXPECT_EQ(ToJson(*review), R"({"request":{"object":{"spec":{"object":{"status":{}}}},"oldObject":{}}})");
}

TEST(Json, EqualNumbersHaveOneSpelling) {
  EXPECT_EQ(ToJson(*ParseJson("[-0.0, 1e16, 0.5, 1e300]")), "[0,10000000000000000,0.5,1e+300]");
  EXPECT_FALSE(Value(0x1p53) == Value((int64_t{1} << 53) + 1));
}

TEST(Field, NamesItsPathWhetherOrNotItIsThere) {
  const Value object = *ParseJson(R"({"spec": {"triggers": [{}]}})");
  EXPECT_EQ(Field(object).Walk("spec.triggers").At(0)["type"].path().ToString(), "spec.triggers[0].type");
  EXPECT_EQ(Field(object)["metadata"]["annotations"]["keda.sh/a\n"].path().ToString(),
            "metadata.annotations[keda.sh/a\\n]");
}

}  // namespace
}  // namespace scalegate
