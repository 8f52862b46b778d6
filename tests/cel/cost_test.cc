#include "cel/cost.h"

#include <map>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "tests/cel/environment.h"

namespace scalegate::cel {
namespace {

std::variant<Program, Error> CompileForWorkload(std::string_view source) {
  const Type labels = Type::Map(Type::String(317), Type::String(63), 64);
  const Type trigger = Type::Object({{"type", Type::String(63)},
                                     {"name", Type::String(253)},
                                     {"metadata", Type::Map(Type::String(253), Type::String(4096), 64)}});
  return Program::Compile(
      source, {{"nodeSelector", labels}, {"triggers", Type::List(trigger, 100)}, {"object", Type::Dyn()}});
}

uint64_t EstimateOf(std::string_view source) {
  const auto compiled = CompileForWorkload(source);
  if (const Program* program = std::get_if<Program>(&compiled)) return program->estimated_cost();
  ADD_FAILURE() << source << ": " << std::get<Error>(compiled).ToString();
  return kUnbounded;
}

TEST(Estimate, CarriesSizesThroughLookupsAndFunctions) {
  EXPECT_LT(EstimateOf("nodeSelector['nvidia.com/gpu.product'].lowerAscii().matches('^.*a100.*$')"), 100);
  EXPECT_LT(EstimateOf("nodeSelector[?'gpu'].orValue('').trim().lowerAscii().matches('^.*a100.*$')"), 100);
  EXPECT_LT(EstimateOf("cel.bind(gpu, dyn([nodeSelector.gpu])[0], gpu.lowerAscii().matches('^.*a100.*$'))"),
            400);
  EXPECT_GT(EstimateOf("object.gpu.lowerAscii().matches('^.*a100.*$')"), 400);
}

TEST(Estimate, AdmitsLoopsOverTriggers) {
  EXPECT_LT(EstimateOf("object.triggers.all(t, object.triggers.exists_one(u, u.name == t.name))"),
            kDefaultMaxEstimate);
  EXPECT_LT(EstimateOf("triggers.all(t, t.type in ['kafka', 'cron'])"), 1000);
  EXPECT_LT(EstimateOf("triggers.all(t, triggers.exists_one(u, u.name == t.name))"), kDefaultBudget);
  EXPECT_LT(
      EstimateOf(
          "object.spec.triggers.all(t, t.type != 'kafka' || t.metadata.topic.matches('^team-[a-z]+$'))"),
      kDefaultBudget);
}

TEST(Estimate, KnowsThatPiecesShareTheirText) {
  EXPECT_LT(EstimateOf(
                "triggers.all(t, t.metadata.servers.split(',').all(s, s.trim().matches('^[a-z.-]+:9093$')))"),
            kDefaultMaxEstimate);

  Environment environment;
  environment.Add("text", Type::String(4096), Value());
  const Program program =
      std::get<Program>(Program::Compile("text.split(',').all(s, s.replace('', s) != '-')",
                                         environment.variables, {.max_estimate = kUnbounded}));
  for (const size_t piece : {0, 15, 16, 255, 256, 1000, 4096}) {
    std::string text(4096, 'a');
    for (size_t comma = piece; comma < text.size(); comma += piece + 1) text[comma] = ',';
    Environment data;
    data.Add("text", Type::String(4096), Value::String(text));
    EXPECT_LE(program.Evaluate(data, data.arena, kUnbounded).cost, program.estimated_cost()) << piece;
  }
}

TEST(Estimate, AdmitsComparingWholeObjects) {
  EXPECT_LT(EstimateOf("triggers == triggers"), kDefaultMaxEstimate / 4);
}

TEST(Estimate, RefusesAtTheLoopThatPassesTheLimit) {
  const auto compiled =
      CompileForWorkload("true && triggers.all(a, triggers.all(b, triggers.all(c, triggers.all(d, true))))");
  ASSERT_TRUE(std::holds_alternative<Error>(compiled));
  EXPECT_EQ(
      std::get<Error>(compiled).ToString(),
      "1:18: the estimated cost of 102020202 is over the limit of 10000000; nest fewer loops, or compute a "
      "repeated part once with cel.bind()");
}

// Each doubles a value 70 times, which overflows any arithmetic that does not saturate.
TEST(Budget, StopsGrowthThatTheEstimateWasToldToAllow) {
  for (const auto& [start, step, use] : std::initializer_list<std::array<std::string, 3>>{
           {"['ab']", ".map(v, v + v)", "v == v"},
           {"['ab']", ".map(v, v.replace('', v))", "v == v"},
           {"['ab']", ".map(v, [v, v].join())", "v == v"},
           {"[[1]]", ".map(v, v + v)", "v == v"},
           {"[1]", ".map(v, [v, v])", "v == v"},
           {"[1]", ".map(v, {1: v, 2: v})", "'%s'.format([v]) == ''"}}) {
    std::string source = start;
    for (int round = 0; round < 70; ++round) source += step;
    source += ".all(v, " + use + ") || true";
    EXPECT_TRUE(std::holds_alternative<Error>(Program::Compile(source, {}))) << step;

    Environment environment;
    const Program program = std::get<Program>(Program::Compile(source, {}, {.max_estimate = kUnbounded}));
    const Outcome outcome = program.Evaluate(environment, environment.arena, 10'000);
    ASSERT_TRUE(outcome.error) << step;
    EXPECT_EQ(outcome.error->message, "the evaluation passed its cost budget of 10000");
  }
}

TEST(Budget, StopsDataThatBreaksItsBounds) {
  Environment environment;
  environment.Add("l", Type::List(Type::Int(), 2), environment.List(std::vector<Value>(5000, Value::Int(1))));
  const Program program =
      std::get<Program>(Program::Compile("l.all(a, l.all(b, l.all(c, true)))", environment.variables));
  const Outcome outcome = program.Evaluate(environment, environment.arena);
  ASSERT_TRUE(outcome.error);
  EXPECT_EQ(outcome.cost, kDefaultBudget + 1);
}

// `$B` stands for a bool, `$I` an int, `$S` a string, `$L` a list and `$M` a map of strings, `$O` an optional
// string, and `$A` anything. The samples' x, dx and d are shadowed by macros.
const std::map<char, std::vector<std::string_view>> kGrammar = {
    {'B',
     {"true",
      "false",
      "has(d.s)",
      "has($M.a)",
      "!$B",
      "$B && $B",
      "$B || $B",
      "$S == $S",
      "$L == $L",
      "$M != $M",
      "$O == $O",
      "dyn($A) == $A",
      "cel.bind(d, $A, d == d)",
      "$I < $I",
      "$S <= $S",
      "$S in $L",
      "$S in $M",
      "$L in ll",
      "dyn($A) in [$A, $A]",
      "$S.contains($S)",
      "$S.startsWith($S)",
      "$S.endsWith($S)",
      "$S.matches('^.*a100.*$')",
      "$S.matches($S)",
      "$L.all(x, $B)",
      "$M.exists(x, $B)",
      "$L.exists_one(dx, $B)",
      "ll.all(l, $B)",
      "$S.split(',').all(x, $B)",
      "$S.split($S).exists_one(s, $B)",
      "$S.split(',').filter(x, $B).exists_one(x, $B)",
      "$S.split(',').map(x, x.trim()).exists_one(s, $B)",
      "$S.split(',').map(x, $S).exists_one(s, $B)",
      "dll.exists(dl, $B)",
      "$O.hasValue()",
      "isQuantity($S)"}},
    {'I',
     {"0", "2", "i", "di", "o.i", "size($S)", "size($L)", "size($M)", "$I + $I", "$L.map(x, $I).sum()",
      "$I / $I", "$S.indexOf($S)", "$S.lastIndexOf($S, $I)", "size(bytes($S) + bytes($S))",
      "timestamp($I).getHours('Asia/Tokyo')"}},
    {'S',
     {"''",
      "'a'",
      "s",
      "ds",
      "x",
      "dx",
      "o.s",
      "d.s",
      "$S + $S",
      "$L[$I]",
      "$M[$S]",
      "$S.lowerAscii()",
      "$S.trim()",
      "$S.reverse()",
      "$S.charAt($I)",
      "$S.substring($I)",
      "$S.replace($S, $S)",
      "$L.join($S)",
      "$L.join()",
      "strings.quote($S)",
      "string($I)",
      "string(bytes($S))",
      "'%s and %s'.format([$A, $A])",
      "'%x'.format([$S])",
      "'%.100f'.format([-1.7e308])",
      "$O.orValue($S)",
      "$O.value()",
      "$B ? $S : $S",
      "dyn($S)",
      "cel.bind(x, $S, $S)"}},
    {'L',
     {"[]", "l", "dl", "o.l", "d.l", "ll[0]", "[$S, $S]", "[?$O, $S]", "$L + $L", "$S.split($S)",
      "$S.split($S, $I)", "$L.map(x, $S)", "$S.split('b').map(x, $S)", "$M.map(x, $B, $S)",
      "$L.filter(x, $B)", "$M.filter(x, $B)", "o.map(x, x)", "$B ? $L : $L", "dyn($L)"}},
    {'M', {"{}", "m", "dm", "o.m", "d['m']", "{$S: $S, 'k': $S}", "{?$S: $O}", "$B ? $M : $M", "dyn($M)"}},
    {'O',
     {"optional.none()", "o.?s", "d.?s", "optional.of($S)", "optional.ofNonZeroValue($S)", "$M[?$S]",
      "$L[?$I]", "optional.of($M)[$S]", "dyn(optional.of($L))[$I]", "$O.or($O)", "$O.optMap(x, $S)",
      "$O.optFlatMap(x, $O)"}},
    {'A',
     {"null", "o", "d", "ll", "$B", "$I", "$S", "$L", "$M", "$O", "[$A, $A]", "{1: $A, 'a': $A}", "o[$S]",
      "$B ? dyn($A) : $A", "[$A, $A][$I]", "dyn($A) + dyn($A)", "$L.map(x, $A)"}},
};

// With `mistakes`, a hole is now and then filled with the wrong sort.
std::string Generate(char sort, int depth, bool mistakes, std::mt19937& random) {
  const std::vector<std::string_view>& forms = kGrammar.at(mistakes && random() % 10 == 0 ? 'A' : sort);
  std::string_view form = forms[random() % forms.size()];
  while (depth == 0 && form.find('$') != std::string_view::npos) form = forms[random() % forms.size()];
  std::string source = "(";
  for (size_t index = 0; index < form.size(); ++index) {
    const bool hole = form[index] == '$' && kGrammar.contains(form[index + 1]);
    source += hole ? Generate(form[++index], depth - 1, mistakes, random) : std::string(1, form[index]);
  }
  return source + ")";
}

TEST(Estimate, IsNeverBelowTheActualCost) {
  constexpr int kRounds = 300;
  constexpr int kExpressionsPerRound = 100;
  int succeeded = 0;
  int exact = 0;
  for (int seed = 0; seed < kRounds; ++seed) {
    std::mt19937 random(seed);
    Environment environment;
    AddSamples(environment, random);
    for (int count = 0; count < kExpressionsPerRound; ++count) {
      const bool mistakes = count % 4 == 0;
      const std::string source = Generate("BBISSLMOA"[random() % 9], 1 + count % 5, mistakes, random);
      const auto compiled = Program::Compile(source, environment.variables,
                                             {.max_estimate = kUnbounded, .check_types = !mistakes});
      const Program* program = std::get_if<Program>(&compiled);
      if (!program) continue;
      Arena arena;
      const Outcome outcome = program->Evaluate(environment, arena, 100'000);
      ASSERT_LE(outcome.cost, program->estimated_cost()) << "seed " << seed << ": " << source;
      succeeded += outcome.error ? 0 : 1;
      exact += outcome.cost > 10 && outcome.cost == program->estimated_cost() ? 1 : 0;
    }
  }
  // The property says little unless most expressions run to their end, and many reach their estimate.
  EXPECT_GT(succeeded, kRounds * kExpressionsPerRound / 2);
  EXPECT_GT(exact, kRounds);
}

}  // namespace
}  // namespace scalegate::cel
