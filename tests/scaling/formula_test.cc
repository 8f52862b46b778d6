#include <random>

#include <gtest/gtest.h>

#include "scaling/formula/checker.h"

namespace scalegate::scaling {
namespace {

using Texts = std::initializer_list<std::string_view>;

std::optional<Flaw> Diagnose(std::string_view formula, KedaRelease release = kDefaultRelease) {
  ReleaseView view({release});
  return DiagnoseFormula(formula, {.triggers = {"a", "b", "queue-depth"}, .resource_triggers = {"load"}},
                         view);
}

TEST(Formula, AllowsWhatCompiles) {
  for (const std::string_view formula : Texts{"a",
                                              "(a + b) / 2",
                                              "a > 2 ? a + b : 1",
                                              "-a ** 2 ^ .5",
                                              "max(a, b, 1_000,)",
                                              "float(a) + 0x1F",
                                              "int(a) % 2",
                                              "a ?? b ?? 0",
                                              "(a ?? 0) + b",
                                              "1 < a <= 5 and not (b == 0) ? 1 : 0",
                                              "let c = a * 2; c + b",
                                              "if a > 1 { a } else if b > 1 { b } else { 0 }",
                                              "count([a, b], {# > 1}) > 1 ? 5 : 0",
                                              "[a, b] | filter(# > 0) | sum()",
                                              "reduce([a, b], #acc + #, 0)",
                                              "$env['queue-depth'] + $env.a",
                                              "{x: a, 'y': b}.x",
                                              "sum([{x: a}], .x)",
                                              "[a, b][0:1][0]",
                                              "a not in [1.0, 2.0] ? 1 : 0",
                                              "len(1..3)",
                                              "'1' + '0'",
                                              "max([a, b])",
                                              "min(a)",
                                              "a == nil ? 0 : a",
                                              "nil ?? nil",
                                              "len(string(a))",
                                              "a > 1 ? a : nil",
                                              "type(a) == 'float' ? 1 : 0",
                                              "duration('1h').Seconds() * a",
                                              "a /* b */ + // c\n b",
                                              "now().Hour() > 8 ? a : 0",
                                              "a) + (b",
                                              "`1`",
                                              "'a\\'' == \"b\" ? 1 : 2",
                                              "gr\u00f6\u00dfe + 1"}) {
    const auto flaw = Diagnose(formula);
    EXPECT_FALSE(flaw) << formula << " " << flaw->why;
  }
}

TEST(Formula, RefusesWhatCannot) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"a +", "incomplete"},
      {"(a + b", "incomplete"},
      {"a + b)", "unbalanced"},
      {"a // half", "// comment"},
      {"a b", R"(unexpected "b")"},
      {"a = 1", R"(unexpected "=")"},
      {"a * 5k", R"(unexpected "5k")"},
      {"a @ b", "unexpected"},
      {"'a", "unexpected"},
      {"# + 1", "unexpected"},
      {"a > 1 ? a", "incomplete"},
      {"if a > 1 { a }", "incomplete"},
      {"a, b", "2 values"},
      {"a + c", R"(uses "c", which is not the name of a trigger)"},
      {"A", R"(did you mean "a"?)"},
      {"a + load", "cpu and memory"},
      {"queue-depth", R"($env["queue-depth"])"},
      {"cieil(a)", R"(did you mean "ceil"?)"},
      {"a > 1", "a condition"},
      {"(a > 1) * b", "a condition"},
      {"a ? 1 : 0", "needs a condition"},
      {"a && b", "needs a condition"},
      {"not a > 1 ? 1 : 0", "needs a condition"},
      {"a % 2", "int(a)"},
      {"a ?? 0 + b", "mixes"},
      {"a(b + 1)", "multiply"},
      {"a.value", "name alone"},
      {"[a, b]", "gives a list"},
      {"nil", "gives nil"},
      {"[a] ?? [b]", "gives a list"},
      {"a + '1'", "a number and a string"},
      {"a == '1' ? 1 : 0", "a number and a string"},
      {"'1' * a", R"(passes a string to "*", which needs a number)"},
      {"len(a)", "needs a list"},
      {"sum(a, b)", "sum([a, b])"},
      {"abs(a, b)", "2 arguments; give it 1"},
      {"round(a, 2)", "2 arguments"},
      {"max()", "at least 1"},
      {"a | abs(b)", "2 arguments"},
      {"max(a, b) % 2", "int(a)"},
      {"any([a, b], # > 1)", "gives a condition"},
      {"len(1..a)", "floating-point"},
  };
  for (const auto& [formula, says] : cases) {
    const auto flaw = Diagnose(formula);
    ASSERT_TRUE(flaw) << formula;
    EXPECT_NE((flaw->why + "; " + flaw->fix).find(says), std::string::npos)
        << formula << " " << flaw->why << "; " << flaw->fix;
  }
}

TEST(Formula, FollowsTheRelease) {
  for (const std::string_view formula : Texts{"if a > 1 { a } else { 0 }", "len(uniq([a, b]))", "(a; b)"}) {
    EXPECT_FALSE(Diagnose(formula, KedaRelease::k2_17)) << formula;
    EXPECT_NE(Diagnose(formula, KedaRelease::k2_16).value().why.find("needs KEDA 2.17"), std::string::npos)
        << formula;
  }
  EXPECT_FALSE(Diagnose("let c = a ?? 0; c + b", kOldestRelease));
}

TEST(Formula, GivesUpOnDeepNesting) {
  for (const char* opening : {"(", "-", "[", "let x = "}) {
    std::string formula;
    for (int depth = 0; depth < 100'000; ++depth) formula += opening;
    EXPECT_FALSE(Diagnose(formula)) << opening;
  }
}

std::string RandomNumber(std::mt19937& random, int depth) {
  const auto next = [&] { return RandomNumber(random, depth - 1); };
  switch (random() % (depth > 0 ? 6 : 2)) {
    case 0:
      return random() % 2 == 0 ? "a" : "b";
    case 1:
      return std::to_string(random() % 100) + (random() % 2 == 0 ? ".5" : "");
    case 2:
      return next() + " " + "+-*/^"[random() % 5] + " " + next();
    case 3:
      return "(" + next() + " < " + next() + " ? " + next() + " : " + next() + ")";
    case 4:
      return "max(" + next() + ", " + next() + ")";
    default:
      return "-" + next();
  }
}

TEST(Formula, RandomArithmeticPassesUntilANameIsMisspelt) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string formula = RandomNumber(random, 4);
    ASSERT_FALSE(Diagnose(formula)) << formula;
    if (const size_t name = formula.find('b'); name != std::string::npos) {
      ASSERT_TRUE(Diagnose(formula.replace(name, 1, "c"))) << formula;
    }
  }
}

}  // namespace
}  // namespace scalegate::scaling
