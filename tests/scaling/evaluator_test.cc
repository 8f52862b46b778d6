#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "scaling/formula/program.h"

namespace scalegate::scaling {
namespace {

using Type = FormulaProgram::Outcome::Type;

Result<FormulaProgram> Compile(std::string_view text) {
  constexpr std::string_view kNames[] = {"a", "b", "queue-depth"};
  return FormulaProgram::Compile(text, kNames);
}

FormulaProgram::Outcome Evaluate(std::string_view text, std::optional<double> a = 7,
                                 std::optional<double> b = 2) {
  const std::optional<double> values[] = {a, b, 5};
  return Compile(text)->Evaluate(values);
}

TEST(Evaluator, ComputesAsExprLangDoes) {
  const std::pair<const char*, double> kCases[] = {
      {"a + b * 3 - 1", 12},
      {"7 / 2", 3.5},
      {"a - b - 1", 4},
      {"-b ** 2", -4},
      {"b ^ 3 ^ 2", 512},
      {"int(a) % 4 + 1_000", 1003},
      {"a > 9 ? 1 : b >= 2 ? 2 : 3", 2},
      {"1 < a <= 5 ? 1 : 0", 0},
      {"not (a == 7) || b != 2 && true ? 1 : 0", 0},
      {"let c = a * 2; let d = c + 1; d + b", 17},
      {"if a > 9 { 1 } else if b > 1 { 2 } else { 3 }", 2},
      {"max(a, [b, 9]) + min(a, b) + mean(a, b) + median([a, b, 3])", 18.5},
      {"ceil(a / b) + floor(a / b) + round(2.5) + abs(-1)", 11},
      {"count([a, b, 3], {# > 2}) + len(filter([a, b], # > 9))", 2},
      {"[a, b] | map(# * 2) | sum()", 18},
      {"all([a, b], # > 1) and one([a, b], # > 5) and none([a], # > 9) ? 1 : 0", 1},
      {"$env[\"queue-depth\"] + $env.a // a comment\n", 12},
  };
  for (const auto& [text, expected] : kCases) {
    ASSERT_TRUE(Compile(text)) << text;
    EXPECT_EQ(Evaluate(text).type, Type::kNumber) << text;
    EXPECT_EQ(Evaluate(text).number, expected) << text;
  }
}

TEST(Evaluator, TellsNilFromAnError) {
  EXPECT_EQ(Evaluate("(a ?? 0) + b", std::nullopt).number, 2);
  EXPECT_EQ(Evaluate("a ?? b", std::nullopt, std::nullopt).type, Type::kNil);
  EXPECT_EQ(Evaluate("a + b", std::nullopt).type, Type::kError);
  EXPECT_EQ(Evaluate("int(a) % int(b)", 1, 0).type, Type::kError);
}

TEST(Evaluator, NamesWhatItDoesNotCover) {
  EXPECT_EQ(Compile("now().Hour() > 8 ? a : 0").error().message,
            R"(its formula has "now", which scalegate cannot evaluate)");
  for (const std::string& text :
       {std::string("a in [1] ? 1 : 0"), std::string("float('1')"), std::string("c"), std::string("max("),
        std::string(5000, '('), std::string(5000, '-') + "a"}) {
    EXPECT_FALSE(Compile(text)) << text;
  }
}

std::string RandomFormula(std::mt19937& random, int depth) {
  const auto next = [&] { return RandomFormula(random, depth - 1); };
  switch (random() % (depth > 0 ? 7 : 2)) {
    case 0:
      return random() % 3 == 0 ? "a" : "min(max(b, -3), 4)";
    case 1:
      return std::to_string(random() % 20);
    case 2:
      return "(" + next() + " " + "+-*/"[random() % 4] + " " + next() + ")";
    case 3:
      return "(a > 3 ? " + next() + " : " + next() + ")";
    case 4:
      return "min(" + next() + ", " + next() + ")";
    case 5:
      return "(let c = " + next() + "; ceil(c / 3))";
    default:
      return "-" + next();
  }
}

TEST(Evaluator, NoResultExceedsTheUpperBound) {
  std::mt19937 random(1);
  int bounded = 0;
  for (int round = 0; round < 500; ++round) {
    const std::string text = RandomFormula(random, 4);
    const double bound = Compile(text)->UpperBound();
    bounded += std::isfinite(bound) ? 1 : 0;
    for (const double a : {-50.0, 0.0, 3.5, 1e6}) {
      for (const double b : {-9.0, 0.5, 80.0}) {
        const double result = Evaluate(text, a, b).number;
        ASSERT_FALSE(std::isfinite(result) && result > bound) << text << " at " << a << ", " << b;
      }
    }
  }
  EXPECT_GT(bounded, 250);
}

}  // namespace
}  // namespace scalegate::scaling
