#include "lint/fix/editor.h"

#include <random>

#include <gtest/gtest.h>

#include "base/text.h"
#include "document/json/json.h"
#include "document/yaml/yaml.h"
#include "resources/edits.h"

namespace scalegate::cli {
namespace {

FieldPath Path(std::string_view dotted) {
  FieldPath path;
  for (const std::string_view step : Split(dotted, '.')) {
    const std::optional<int64_t> index = ParseInteger(step);
    path.steps.push_back(index ? FieldPath::Step(static_cast<size_t>(*index)) : std::string(step));
  }
  return path;
}

Edit Set(std::string_view field, Value value) { return Edit::Set(Path(field), std::move(value)); }
Edit Move(std::string_view field, std::string_view to) { return Edit::Move(Path(field), Path(to)); }
Edit Remove(std::string_view field) { return Edit::Remove(Path(field)); }

constexpr const char* kRefused = "refused";

std::string Edited(std::string_view text, const Edit& edit) {
  const std::optional<std::vector<lint::Splice>> splices = lint::SplicesFor(text, edit);
  return splices ? lint::ApplySplices(text, *splices) : kRefused;
}

TEST(Editor, QuotesAValueAsItIsSpelt) {
  EXPECT_EQ(Edited("a: 1.10  # c\n", Set("a", "1.1")), "a: \"1.10\"  # c\n");
  EXPECT_EQ(Edited("a: [é, True]", Set("a.1", "true")), "a: [é, \"True\"]");
  EXPECT_EQ(Edited("a: '10'", Set("a", 10)), "a: 10");
  EXPECT_EQ(Edited("a: yes", Set("a", "true")), kRefused);
}

TEST(Editor, SetsAValueInTheStyleAroundIt) {
  EXPECT_EQ(Edited("a: 'x'\nb: 1", Set("a", "z")), "a: 'z'\nb: 1");
  EXPECT_EQ(Edited("a: x", Set("a", "no")), "a: \"no\"");
  EXPECT_EQ(Edited("a: {b: x}", Set("a.b", "c,d")), "a: {b: \"c,d\"}");
  EXPECT_EQ(Edited("a:  # c\nb: 1", Set("a", "x")), "a: x  # c\nb: 1");
  EXPECT_EQ(Edited("a: >\n  x\n\nb: 1", Set("a", "z")), "a: z\n\nb: 1");
  EXPECT_EQ(Edited("a:\n    b: 1 # c\n# d\ne: 1", Set("a.f.g", 2)),
            "a:\n    b: 1 # c\n    f:\n        g: 2\n# d\ne: 1");
  EXPECT_EQ(Edited("{\n  \"a\": 1\n}", Set("b", "x")), "{\n  \"a\": 1,\n  \"b\": \"x\"\n}");
  EXPECT_EQ(Edited("a: {}", Set("a.b.c", "x")), "a: {b: {c: x}}");
}

TEST(Editor, RenamesOnlyTheKey) {
  EXPECT_EQ(Edited("'a' :  1 # c", Edit::Rename(Path("a"), "b")), "'b' :  1 # c");
  EXPECT_EQ(Edited(R"({"a":1})", Edit::Rename(Path("a"), "b")), R"({"b":1})");
  EXPECT_EQ(Edited(R"({"a":"\ud83d\ude00"})", Move("a", "b.c")), R"({"b": {"c": "\ud83d\ude00"}})");
  EXPECT_EQ(Edited("a: 1\nb: 2", Edit::Rename(Path("a"), "b")), kRefused);
}

TEST(Editor, RemovesAnEntryButNoComment) {
  EXPECT_EQ(Edited("a: 1\nb:\n  c: 2\nd: 3\n", Remove("b")), "a: 1\nd: 3\n");
  EXPECT_EQ(Edited("a: 1\nb: 2 # c\n", Remove("b")), "a: 1\n# c\n");
  EXPECT_EQ(Edited("a:\n- b: 1\n  c: 2", Remove("a.0.b")), "a:\n- c: 2");
  EXPECT_EQ(Edited("a:\n- b\n- c", Remove("a.1")), "a:\n- b");
  EXPECT_EQ(Edited("a: # c\n  b: 1\nd: 2", Remove("a.b")), "a: {} # c\nd: 2");
  EXPECT_EQ(Edited("{a: 1, b: 2, c: 3}", Remove("b")), "{a: 1, c: 3}");
  EXPECT_EQ(Edited("{a: 1, b: 2}", Remove("b")), "{a: 1}");
  EXPECT_EQ(Edited("a: 1\nb:\n  # c\n  d: 1", Remove("b")), kRefused);
}

TEST(Editor, MovesAMemberWithItsComments) {
  EXPECT_EQ(Edited("t:\n- k: cpu\n  # m\n  m:\n    x: U # c\n    v: 1\n", Move("t.0.m.x", "t.0.z")),
            "t:\n- k: cpu\n  z: U # c\n  # m\n  m:\n    v: 1\n");
  EXPECT_EQ(Edited("t:\n- m: {x: U, v: 1}\n", Move("t.0.m.x", "t.0.z")), "t:\n- z: U\n  m: {v: 1}\n");
  EXPECT_EQ(Edited("a: 1\nb:\n  # c\n  d: |\n    x\ne: 2", Move("b", "p.q.b")),
            "a: 1\np:\n  q:\n    b:\n      # c\n      d: |\n        x\ne: 2");
  EXPECT_EQ(Edited("p:\n  a: 1\nb: 2", Move("b", "p.b")), "p:\n  a: 1\n  b: 2");
  EXPECT_EQ(Edited("p: {a: 1}\nb: x,z # c\n", Move("b", "p.b")), "p: {a: 1, b: \"x,z\"}\n# c\n");
  EXPECT_EQ(Edited("p:\nb: 2\n", Move("b", "p.b")), "p:\n  b: 2\n");
  EXPECT_EQ(Edited("p: 1\nb: 2\n", Move("b", "p.b")), kRefused);
}

TEST(Editor, NeverEditsThroughAnAnchorOrATemplate) {
  for (const char* text :
       {"a: &x {b: 1}", "x: &x {b: 1}\na: *x", "a: {b: &x 1}", "x: &x {b: 1}\na: {<<: *x}",
        "a: {b: 1, <<: {b: 2}}", "a: {b: 1, b: 2}", "a: {b: '${N:=1}'}", "a: {b: '{{ .N }}'}"}) {
    EXPECT_EQ(Edited(text, Set("a.b", 5)), kRefused) << text;
    EXPECT_EQ(Edited(text, Remove("a.b")), kRefused) << text;
  }
  EXPECT_EQ(Edited("x: &x {c: 1}\na: {<<: *x, b: 1}", Set("a.b", 5)), "x: &x {c: 1}\na: {<<: *x, b: 5}");
}

Value RandomMap(std::mt19937& random, int depth, const FieldPath& path, std::vector<FieldPath>& members) {
  Value map = Object();
  for (size_t count = 1 + random() % 3; count > 0; --count) {
    const std::string key = "k" + std::to_string(members.size());
    FieldPath inner = path;
    inner.steps.emplace_back(key);
    members.push_back(inner);
    const size_t choice = random() % (depth > 0 ? 8 : 5);
    if (choice < 5) {
      map.Set(key, Array{"a b", 7, "x\ny\n", "a, #b", Array{1, "é"}}[choice]);
    } else if (choice < 7) {
      map.Set(key, RandomMap(random, depth - 1, inner, members));
    } else {
      inner.steps.emplace_back(size_t{0});
      map.Set(key, Array(1, RandomMap(random, depth - 1, inner, members)));
    }
  }
  return map;
}

TEST(Editor, MakesAnyEditOfPlainYamlOrJson) {
  std::mt19937 random(7);
  for (int round = 0; round < 600; ++round) {
    std::vector<FieldPath> members;
    const Value before = RandomMap(random, 3, {}, members);
    const FieldPath field = members[random() % members.size()];
    FieldPath free = members[random() % members.size()];
    free.steps.back() = "new";
    if (random() % 2 == 0) free.steps.emplace_back("inner");
    if (free.StartsWith(field)) continue;
    const Edit edit = std::vector{Edit::Set(field, "z"), Edit::Set(free, Object{{"z", 1}}),
                                  Edit::Remove(field), Edit::Move(field, free)}[round % 4];
    Value expected = before;
    ApplyEdit(edit, expected);
    for (const std::string& text : {ToYaml(before), ToJson(before), ToIndentedJson(before)}) {
      const std::string after = Edited(text, edit);
      ASSERT_TRUE(ParseYaml(after)->at(0) == expected)
          << text << field.ToString() << " " << free.ToString() << " " << round % 4 << "\n"
          << after;
      EXPECT_TRUE(!text.starts_with('{') || ParseJson(after)) << after;
    }
  }
}

}  // namespace
}  // namespace scalegate::cli
