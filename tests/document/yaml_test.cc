#include "document/yaml/yaml.h"

#include <random>

#include <gtest/gtest.h>

#include "base/text.h"
#include "document/json/json.h"
#include "tests/e2e/process.h"

namespace scalegate {
namespace {

struct Meaning {
  std::string yaml;
  std::string json;
};

// Each is the value of `v:`.
const std::vector<Meaning> kMeanings = {
    {"[y, n, yes, No, on, OFF, true, yEs, 'yes']", R"([true,false,true,false,true,false,true,"yEs","yes"])"},
    {"[~, null, Null, nULL, 'null', '']", R"([null,null,null,"nULL","null",""])"},
    {"[0755, 0x1F, 0o17, 0b11, 1_000, 089, -0x10, +5, 0, 00, -0b11]", "[493,31,15,3,1000,89,-16,5,0,0,-3]"},
    {"[1e3, 1.0, 1.10, .5, -.5, 1., 1e-2, 1_0.5]", "[1000,1,1.1,0.5,-0.5,1,0.01,10.5]"},
    {"[1:30, 2024-01-02, 1.2.3, 0x, 1e, 500m, +, ., 1e999, _1, inf]",
     R"(["1:30","2024-01-02","1.2.3","0x","1e","500m","+",".","1e999","_1","inf"])"},
    {"[9223372036854775807, -9223372036854775808]", "[9223372036854775807,-9223372036854775808]"},
    {"{on: a, 1: b, 0x10: c, 1.5: d, 'off': e}", R"({"true":"a","1":"b","16":"c","1.5":"d","off":"e"})"},
    {"{a: {x: 1}, a: {z: 2}}", R"({"a":{"z":2}})"},
    {"[&b {p: 1, q: 2}, {p: 0, <<: *b, q: 3}]", R"([{"p":1,"q":2},{"p":1,"q":3}])"},
    {"[&c {p: 1}, &d {p: 2, q: 2}, {<<: [*c, *d]}]", R"([{"p":1},{"p":2,"q":2},{"p":1,"q":2}])"},
    {"{'<<': {a: 1}, b: <<}", R"({"<<":{"a":1},"b":"<<"})"},
    {"[&e 1, *e, &e 2, *e]", "[1,1,2,2]"},
    {"[!!str 10, !!int '10', !!float 1, !!bool yes, !custom 5, !!binary aGk=, !!str null]",
     R"(["10",10,1,true,"5","hi","null"])"},
    {R"("\u00e9\_\N\t\x41")", R"("\u00e9\u00a0\u0085\tA")"},
    {"|\n  a\n\n  b # c\n", R"("a\n\nb # c\n")"},
    {"|+\n  a\n", R"("a\n\n")"},
    {">-\n  a\n  b\n", R"("a b")"},
    {"a\n  b # comment", R"("a b")"},
    {"\n- a\n-\n- b: 1\n  c:", R"(["a",null,{"b":1,"c":null}])"},
    {"\n  ? a\n  b:\n  c: [d: , e]", R"({"a":null,"b":null,"c":[{"d":null},"e"]})"},
    {"http://a/b#c?d=e", R"("http://a/b#c?d=e")"},
    {"{a: kafka:9092, b: [c,], d}", R"({"a":"kafka:9092","b":["c"],"d":null})"},
    {"\n  a: &k b\n  *k: c", R"({"a":"b","b":"c"})"},
    {"\n- &x |\n  a\n- *x", R"(["a\n","a\n"])"},
    {R"(["it\'s \'é\'", 'a\', b:, {c:}, "\\'"])", R"(["it's 'é'","a\\","b:",{"c:":null},"\\'"])"},
};

struct Refusal {
  std::string yaml;
  uint32_t line;
  std::string cause;
};

std::string AliasBomb() {
  std::string text = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 30; ++level) {
    text += "a" + std::to_string(level) + ": &a" + std::to_string(level) + " [";
    for (int copy = 0; copy < 9; ++copy) text += "*a" + std::to_string(level - 1) + ", ";
    text += "x]\n";
  }
  return text;
}

const std::vector<Refusal> kRefusals = {
    {"a: 1\n,\n", 2, "stray"},
    {"a: 1\nb: \"open\nc: 2\n", 2, "quote is never closed"},
    {"a: \"x\"\nb: [\"y\", 'open]\nc: 2\n", 2, "quote is never closed"},
    {"a: 1\nb: [1, 2\nc: 3\n", 2, "closing ]"},
    {"a:\n\tb: 1\n", 2, "tab"},
    {"a: b: c\n", 1, "colon"},
    {"a:\n    b: 1\n  c: 2\n", 3, "indentation"},
    {"a:\n  b: 1\n  c:2\n---\n", 3, "lacks a colon"},
    {"a: 1\nb\nc: 2\n", 2, "lacks a colon"},
    {"a:\n  b\n  c: 2\n", 3, "colon of the line above"},
    {"a: \"\\d\"\n", 1, "backslash"},
    {"a: - b\n", 1, "dash"},
    {"a: *b\n", 1, "no anchor"},
    {"{{- if .Values.on }}\n", 1, "template"},
    {"a: 1 # \u2028\nb: c: d\n", 2, "colon"},
    {"a: [1, , 2]\n", 1, "stray comma"},
    {"a: {b: 1,, c: 2}\n", 1, "stray comma"},
    {"a:\u00a01\nb: 2\n", 1, "no-break space"},
    {"```yaml\na: 1\n", 1, "Markdown"},
    {"a: {{ secret:kafka:user }}\n", 1, "quotes"},
    {"a: @b\n", 1, "quotes"},
    {"a: */5 * * * *\n", 1, "quotes"},
    {"a: .inf\n", 1, "JSON"},
    {"a: &a [*a]\n", 1, "contains it"},
    {"a: {<<: 1}\n", 1, "merges only"},
    {"a: {~: 1}\n", 1, "key"},
    {"a: !!int x\n", 1, "!!int"},
    {"a: 1\n--- b\n", 2, "comment after ---"},
    {"a: 1\nb: \x01\n", 2, "control character"},

    {AliasBomb(), 4, "aliases expand"},
};

std::string InManifest(const std::string& members) {
  return members + "apiVersion: example.com/v1\nkind: Sample\nmetadata: {name: a}\n";
}

e2e::Output ReadByKubectl(const std::string& yaml) {
  return e2e::Execute({"kubectl", "label", "--local", "-f", "-", "-o", "json", "a=b"}, yaml,
                      {"KUBECONFIG=/dev/null"});
}

Value Only(const std::string& yaml) {
  const Result<std::vector<Value>> documents = ParseYaml(yaml);
  EXPECT_TRUE(documents) << yaml << documents.error().message;
  return documents && documents->size() == 1 ? documents->front() : Value("no single document");
}

TEST(Yaml, MeansWhatItMeansToKubectl) {
  std::string all;
  for (size_t index = 0; index < kMeanings.size(); ++index) {
    all += "v" + std::to_string(index) + ": " + kMeanings[index].yaml + "\n";
  }
  const Value ours = Only(InManifest(all));
  const Value theirs = *ParseJson(e2e::Must(ReadByKubectl(InManifest(all))));
  for (size_t index = 0; index < kMeanings.size(); ++index) {
    const std::string key = "v" + std::to_string(index);
    EXPECT_TRUE(ours[key] == *ParseJson(kMeanings[index].json))
        << kMeanings[index].yaml << " is " << ToJson(ours[key]);
    EXPECT_TRUE(ours[key] == theirs[key])
        << kMeanings[index].yaml << " is to kubectl " << ToJson(theirs[key]);
  }
}

TEST(Yaml, RefusesWhatKubectlRefuses) {
  for (const Refusal& refusal : kRefusals) {
    SCOPED_TRACE(refusal.yaml.substr(0, 80));
    EXPECT_NE(ReadByKubectl(InManifest(refusal.yaml)).status, 0);
    for (const std::string& text : {refusal.yaml, InManifest(refusal.yaml)}) {
      const Result<std::vector<Value>> documents = ParseYaml(text);
      EXPECT_FALSE(documents);
      EXPECT_EQ(documents.error().position.line, refusal.line);
      EXPECT_NE(documents.error().message.find(refusal.cause), std::string::npos)
          << documents.error().message;
    }
  }
}

TEST(Yaml, RefusesWhatWouldBeLostInSilence) {
  for (const char* text : {",", "a: caf\xE9", "{a: 1},", "  a: 1\nb: 2", "a: 1\n...\nb: 2"})
    EXPECT_FALSE(ParseYaml(text)) << text;
}

TEST(Yaml, BoundsNesting) {
  const auto nested = [](size_t depth, const std::string& core) {
    return std::string(depth, '[') + core + std::string(depth, ']');
  };
  EXPECT_TRUE(ParseYaml(nested(kMaxNesting, "")));
  for (const std::string& text : {nested(kMaxNesting + 1, ""), std::string(1'000'000, '['),
                                  "a: &a " + nested(150, "") + "\nb: " + nested(150, "*a")}) {
    EXPECT_EQ(ParseYaml(text).error().message, "nested more than 200 levels deep");
  }
}

TEST(Yaml, BoundsAliasesToLongStringsAndAcrossDocuments) {
  std::string aliases;
  for (int count = 0; count < 90; ++count) aliases += "*a,";
  const std::string document = "a: &a " + std::string(100'000, 'x') + "\nb: [" + aliases + "]\n---\n";
  EXPECT_TRUE(ParseYaml(document));
  std::string many;
  for (int count = 0; count < 12; ++count) many += document;
  EXPECT_NE(ParseYaml(many).error().message.find("aliases expand"), std::string::npos);
}

TEST(Yaml, BoundsHowOftenADocumentIsParsedAgain) {
  std::string escapes;
  for (int count = 0; count < 100; ++count) escapes += "\\'";
  EXPECT_EQ(Only('"' + escapes + '"').string(), std::string(100, '\''));
  EXPECT_NE(ParseYaml('"' + escapes + "\\'\"").error().message.find("backslash"), std::string::npos);
}

TEST(Yaml, SplitsDocumentsAndKeepsThoseBesideABrokenOne) {
  const std::vector<Result<Value>> documents =
      ParseEachYaml("\xEF\xBB\xBF---\r\n# nothing\r\n--- # a\r\na: 1\r\n...\r\n---\nb: [\n---\n\n---\nc: 3");
  ASSERT_EQ(documents.size(), 3);
  EXPECT_EQ(ToJson(*documents[0]), R"({"a":1})");
  EXPECT_EQ(documents[1].error().position.line, 7);
  EXPECT_EQ((*documents[2])["c"].position().line, 11);
}

TEST(Yaml, PlacesKeysAndValuesInCharacters) {
  const Value document = Only("---\na:\n  é: {ü: x, b: \"y\"}\n  empty:\n  list:\n  - 1\n");
  const auto place = [](Position position) {
    return std::to_string(position.line) + ":" + std::to_string(position.column);
  };
  EXPECT_EQ(place(document["a"]["é"].FindMember("b")->position), "3:13");
  EXPECT_EQ(place(document["a"]["é"]["b"].position()), "3:16");
  EXPECT_EQ(place(document["a"]["empty"].position()), "4:3");
  EXPECT_EQ(place(document["a"]["list"].At(0).position()), "6:5");
}

TEST(Yaml, WritesBlockStyle) {
  EXPECT_EQ(
      ToYaml(Only("{a: {b: [{c: '10', d: 'no'}, [1, 500m]], e: {}, f: []}, g: \"x\\ny\\n\", h: '1:30'}")),
      "a:\n  b:\n  - c: \"10\"\n    d: \"no\"\n  - - 1\n    - 500m\n  e: {}\n  f: []\ng: |\n  x\n  y\nh: "
      "\"1:30\"\n");
}

std::string RandomText(std::mt19937& random) {
  static const std::vector<std::string_view> kPieces = Split(
      "a/no/~/null/0/1/e/./_/x/-/---/.../:/ /  "
      "/#/\n/\n/\t/\r/\"/'/\\/{/}/[/]/,/&/*/!/|/>/%/@/`/?/<</=/é/\u0085/\u00a0/"
      "\u2028/\uFEFF/\U0001F600/\x01/\x7F",
      '/');
  std::string text(random() % 200 == 0 ? 1100 : 0, 'k');
  for (size_t count = random() % 5; count > 0; --count) text += kPieces[random() % kPieces.size()];
  return text;
}

Value RandomValue(std::mt19937& random, int depth) {
  const size_t choice = random() % (depth > 0 ? 10 : 6);
  if (choice < 4) return RandomText(random);
  if (choice < 6) return Array{Value(), true, -7, 0.25, 1e300, 1e-9}[random() % 6];
  Value value = choice < 8 ? Value(Array()) : Value(Object());
  for (size_t count = random() % 4; count > 0; --count) {
    if (value.is_array()) {
      value.Append(RandomValue(random, depth - 1));
    } else {
      value.Set(RandomText(random), RandomValue(random, depth - 1));
    }
  }
  return value;
}

TEST(Yaml, WhatItWritesReadsBackTheSameHereAndInKubectl) {
  std::mt19937 random(5);
  Array values;
  for (int round = 0; round < 3000; ++round) {
    const Value document = Object{{RandomText(random), RandomValue(random, 3)}};
    ASSERT_TRUE(Only(ToYaml(document)) == document) << ToYaml(document) << ToJson(document);
    values.push_back(document);
  }
  const Value theirs = *ParseJson(e2e::Must(ReadByKubectl(InManifest(ToYaml(Object{{"v", values}})))));
  for (size_t index = 0; index < values.size(); ++index) {
    ASSERT_TRUE(theirs["v"].At(index) == values[index])
        << ToYaml(values[index]) << ToJson(theirs["v"].At(index));
  }
}

}  // namespace
}  // namespace scalegate
