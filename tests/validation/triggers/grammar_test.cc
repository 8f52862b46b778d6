#include "validation/triggers/grammars/grammar.h"

#include <random>

#include <gtest/gtest.h>

#include "base/duration.h"
#include "base/time_zones/time_zones.h"
#include "validation/triggers/formula/formula.h"
#include "validation/triggers/grammars/cron.h"
#include "validation/triggers/grammars/go_values.h"

namespace scalegate::triggers {
namespace {

using Texts = std::initializer_list<std::string_view>;

void Expect(std::string_view type, Texts accepted, Texts refused) {
  const Grammar* grammar = FindGrammar(type);
  ASSERT_NE(grammar, nullptr) << type;
  for (const std::string_view text : accepted)
    EXPECT_FALSE(grammar->Inspect(text)) << type << " refuses " << text;
  for (const std::string_view text : refused)
    EXPECT_TRUE(grammar->Inspect(text)) << type << " accepts " << text;
}

TEST(Grammar, Scalars) {
  Expect("int", {"0", "-0", "-3", "9223372036854775807", "-9223372036854775808"},
         {"1.0", "1e3", "+5", "05", "0x10", "1_000", "null", "\"5\"", "-", "9223372036854775808"});
  Expect("uint32", {"0", "4294967295"}, {"-0", "4294967296"});
  Expect("float", {"1.0", "1e3", "-0", "1E+2", "1e-999"},
         {"+5", "05", ".5", "5.", "1e", "NaN", "Inf", "null", "1e999", "1,5"});
  Expect("nullable-float", {"null", "0.5"}, {"nil"});
  Expect("percentage", {"+5", "05", "-5", "2147483647"}, {"2147483648", "70%", "0.5"});
  Expect("quantity", {"512Mi", "1e3", "Mi", ".", "+.5k"}, {"512MB", "1K", "1 Gi", "Ei"});
  Expect("bool", {"1", "t", "TRUE", "False"}, {"tRUE", "yes", "2"});
  Expect("duration",
         {"+5", "007", "-0", "-0s", "1.5h", ".5s", "5.s", "1h30m", "1\u00b5s", "1\u03bcs",
          "2562047h47m16.854775807s"},
         {"-1", "-1s", "1d", "1.5", "1 s", ".s", "s", "1h30", "2562047h47m16.854775808s",
          "9223372036854775808"});
  Expect("long-duration", {"0", "1w2d", "-1h"}, {"120", "1y"});
}

TEST(Grammar, GoFloats) {
  for (const std::string_view text :
       {"1", "+.5", "5.", "05", "1E3", "1_000", "0x1p-2", "0x_1p0", "-Inf", "infinity", "nan"}) {
    EXPECT_TRUE(ParseGoFloat(text)) << text;
  }
  for (const std::string_view text :
       {"", " 1", "1 ", ".", "1e", "0x10", "1__0", "_1", "1_.5", "+nan", "1e999", "5k", "--1"}) {
    EXPECT_FALSE(ParseGoFloat(text)) << text;
  }
}

TEST(Grammar, Lists) {
  Expect("int-ranges", {"1, 2,9-3", "1 - 2"}, {"-1", "1,", "1-2-3", "01", "+1"});
  Expect("kafka-partitions", {"+1, 02,9 - 3", "2147483647"}, {"-1", "1,", "1-2-3", "2147483648"});
  Expect("map", {"a=b,c=d", "=", "a="}, {"a", "a=b=c", "a=b,"});
  Expect("kafka-version", {"3.9.0", "0.10.2.0", "1.0.18446744073709551615"},
         {"3.9", "0.10.2", "1.0.0.0", "v1.0.0", "1.0.18446744073709551616"});
  Expect("label-selector",
         {"a", "!a", "a=", "a == b , c!=d", "x.io/a in (b,c)", "a notin ()", "a>1", "a in (b,)"},
         {"a,", ",a", "a b", "a in b", "a=b=c", "!a=b", "a>-1", "a>x", "X.io/a", "a=-b", "a in (b"});
}

TEST(Grammar, Urls) {
  Expect(
      "request-uri",
      {"https://a:1/b?c=%", "host:9443", "/admin", "*", "http://[::1]:80", "http://u:p@a", "http://a:/b c"},
      {"a.example.com", "http://a b", "http://a:port", "http://a/%zz", "http://a/\x01", ":80", "10.0.0.1:80",
       "http://[::1", "http://u^@a"});
  Expect("url", {"http://a", "a:9090"}, {"a", "/a", "http://"});
  Expect("url-query", {"a=1&b", "a=%41"}, {"a=1;b=2", "a=%4"});
  Expect("sqs-queue", {"orders", "https://a/1/orders", "https://a/1%2Forders"},
         {"https://a/orders", "https://a/1/", "arn:aws:sqs:r:1:orders"});
  Expect("artemis-template", {R"(http://a/read/d:broker="b",address="a",queue="q"/Count)"},
         {"http://a/read/d:broker=b,address=a,queue=q/Count",
          R"(http://a/read/d:broker="b",address="",queue="q"/Count)"});
}

TEST(Grammar, Patterns) {
  Expect("regex", {"^a-.*$", "(?<n>a)", "(?P<n>a)", "\\p{Letter}", "(a{100}){10}"},
         {"(", "*a", "(?=a)", "(?<!a)b", "(a)\\1", "a{1001}"});
  Expect("glob", {"**/*.{a,b}", "[!a-z]", "[abc]", "\\[", "{a"}, {"[a", "[]", "[z-a]", "[a-cd]"});
}

TEST(Grammar, Cron) {
  Expect("cron",
         {"0 8 * * *", "*/5 0-23/2 ? jan-DEC mon,Fri", "+5 08 30 2 ,", "*-x-y * * * *", "5/100 * * * *",
          "TZ=UTC 0 8 * * *", "CRON_TZ= 0 8 * * *", "0\t8\u00a0* * *"},
         {"@daily", "0 0 8 * * *", "0 8 * *", "60 * * * *", "-5 * * * *", "* * 0 * *", "* * * * 7",
          "* * * * SAT-SUN", "* * L * *", "* * * * monday", "*/0 * * * *", "*/ * * * *", "1/2/3 * * * *",
          "1-2-3 * * * *", "TZ=Mars 0 8 * * *", "TZ=UTC"});
  Expect("time-zone", {"UTC", "Local", "Etc/GMT+5", "Asia/Calcutta", "EST"},
         {"utc", "europe/paris", "PST", "UTC+2", "Europe"});
}

TEST(Grammar, FindsEveryListedTimeZone) {
  for (const ZoneFile& zone : ZoneFiles()) EXPECT_FALSE(DiagnoseTimeZone(zone.name)) << zone.name;
  EXPECT_GT(ZoneFiles().size(), 500);
}

std::optional<Flaw> Diagnose(std::string_view formula) {
  return DiagnoseFormula(formula, {.triggers = {"a", "b", "queue-depth"}, .resource_triggers = {"load"}});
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
  };
  for (const auto& [formula, says] : cases) {
    const auto flaw = Diagnose(formula);
    ASSERT_TRUE(flaw) << formula;
    EXPECT_NE((flaw->why + "; " + flaw->fix).find(says), std::string::npos)
        << formula << " " << flaw->why << "; " << flaw->fix;
  }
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
}  // namespace scalegate::triggers
