#include <atomic>
#include <thread>
#include <utility>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "cel/parser.h"
#include "tests/cel/environment.h"

namespace scalegate::cel {
namespace {

std::string Repeat(std::string_view text, size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

class Language : public testing::Test {
 protected:
  Language() {
    const Type workload = Type::Object({{"name", Type::String(253)},
                                        {"replicas", Type::Int()},
                                        {"labels", Type::Map(Type::String(317), Type::String(63), 64)}});
    const Value labels = environment_.Map({{Value::String("app"), Value::String("hunter2")}});
    const Value value =
        environment_.Map({{Value::String("name"), Value::String("web")}, {Value::String("labels"), labels}});
    environment_.Add("workload", workload, value);
    environment_.Add("absent", workload, Value());
    environment_.Add("object", Type::Dyn(), value);
    environment_.Add("partly", Type::OpenObject({{"name", Type::String(253)}}), value);
  }

  // "true", "false", "refused at 1:2: why" or "failed at 1:2: why".
  std::string Verdict(std::string_view source) {
    const auto compiled = Program::Compile(source, environment_.variables, {.result = Kind::kBool});
    if (const Error* error = std::get_if<Error>(&compiled)) return "refused at " + error->ToString();
    const Outcome outcome = std::get<Program>(compiled).Evaluate(environment_, environment_.arena);
    if (outcome.error) return "failed at " + outcome.error->ToString();
    return outcome.value.as_bool() ? "true" : "false";
  }

  void ExpectTrue(std::initializer_list<std::string_view> sources) {
    for (const std::string_view source : sources) EXPECT_EQ(Verdict(source), "true") << source;
  }

  void ExpectErrors(std::string_view stage,
                    std::initializer_list<std::pair<std::string_view, std::string_view>> cases) {
    for (const auto& [source, error] : cases)
      EXPECT_EQ(Verdict(source), fmt::format("{} at {}", stage, error)) << source;
  }

  Environment environment_;
};

TEST_F(Language, Operators) {
  ExpectTrue({
      "1 + 2 * 3 - 8 / 4 % 3 == 5 && 10 - 3 - 2 == 5 && -7 / 2 == -3 && -7 % 2 == -1",
      "true || false && false",
      "(false ? 1 : true ? 2 : 3) == 2 // a comment",
      "1 == 1.0 && 1u < 2 && -1 < 1u && .5 < 1 && 0x10 == 16 && 1e3 == 1000",
      "-9223372036854775808 < 0 && 18446744073709551615u > 9223372036854775807",
      "1e-400 == 0.0",
      "0.0 / 0.0 != 0.0 / 0.0 && !(0.0 / 0.0 <= 1.0)",
      "[1, 2] + [3] == [1, 2, 3,] && {'a': [1], 'b': []} == {'b': [], 'a': [1u]} && {'a': 1} != {'b': 1}",
      "'a' in {'a': 1} && 2 in [1, 2] && !('c' in workload.labels)",
      "1 / 0 == 1 || true",
      "!(1 / 0 == 1 && false)",
      R"('\x41\101\u0041' == "AAA" && r'\d' == '\\d' && '''a'b''' == "a'b" && size(b'\xff') == 1)",
      "int('-5') == -5 && uint(2.9) == 2u && double('1e3') == 1000.0 && string(0.5) == '0.5' && bool('t')",
      "type(1) == int && type(workload) == map && type(duration('1s')) == google.protobuf.Duration",
  });
}

TEST_F(Language, Macros) {
  ExpectTrue({
      "[1, 2, 3].all(n, n > 0) && [1, 2].exists(n, n == 2) && ![2, 2].exists_one(n, n == 2)",
      "[0, 1].exists(n, 1 / n == 1)",
      "[1, 2, 3].filter(n, n != 2) == [1, 3] && [1, 2, 3].map(n, n > 1, n * n) == [4, 9]",
      "workload.labels.map(key, key) == ['app']",
      "[1, 2].map(n, [10].map(n, n + 1)[0] + n) == [12, 13]",
      "[1].all(workload, workload == 1 && .workload.name == 'web')",
      "cel.bind(n, 2, cel.bind(m, n * n, m + n)) == 6",
      "cel.bind(name, absent.name, absent == null || name == 'web')",
  });
}

TEST_F(Language, AbsentData) {
  ExpectTrue({
      "absent == null && workload != null",
      "has(workload.name) && !has(workload.replicas) && !has(absent.name) && !has(object.?spec.replicas)",
      "workload.?replicas.orValue(1) == 1 && absent.?labels['app'].orValue('') == ''",
      "workload.labels[?'tier'].or(workload.labels.?app).value() == 'hunter2'",
      "workload.?name.optMap(name, size(name)) == optional.of(3)",
      "workload.?labels.optFlatMap(labels, labels.?tier) == optional.none()",
      "[?workload.?replicas, 1] == [1] && {?'a': absent.?name} == {}",
      "!optional.ofNonZeroValue('').hasValue()",
      "partly.labels.app == object['labels'].`app`",
  });
}

TEST_F(Language, Strings) {
  ExpectTrue({
      "size('né') == 2 && 'né!'.charAt(1) == 'é' && 'né!'.substring(1) == 'é!' && 'né!'.reverse() == '!én'",
      "'éaéa'.indexOf('a') == 1 && 'éaéa'.indexOf('a', 2) == 3 && 'éaéa'.lastIndexOf('é') == 2",
      "'Az@[É'.lowerAscii() == 'az@[É' && 'aZ`{é'.upperAscii() == 'AZ`{é' && ' a\\n'.trim() == 'a'",
      "'a,b,'.split(',') == ['a', 'b', ''] && 'a,b,c'.split(',', 2) == ['a', 'b,c'] && ''.split(',') == ['']",
      "'aéc'.split('') == ['a', 'é', 'c'] && 'abc'.split('', 2) == ['a', 'bc'] && ''.split('') == []",
      "'aaa'.replace('aa', 'b') == 'ba' && 'aé'.replace('', '-') == '-a-é-'",
      "'aa'.replace('a', '', 1) == 'a'",
      "['a', 'b'].join(', ') == 'a, b' && strings.quote('a\"\\n') == r'\"a\\\"\\n\"'",
      "'%s'.format([{'b': [1], 'a': null}]) == '{a: null, b: [1]}'",
      "'%d%% %.1f %x %b'.format([5, 0.25, 255, 5]) == '5% 0.2 ff 101'",
      "workload.name.matches('^w.b$') && matches('a-web', workload.name + '$') && !'a\\nb'.matches('^b')",
      "workload.name.startsWith('we') && workload.name.endsWith('eb') && workload.name.contains('e')",
  });
}

TEST_F(Language, Times) {
  ExpectTrue({
      "duration('1h30m') == duration('5400s') && duration('-.5ms') == duration('-500us')",
      "duration('0') < duration('1ns')",
      "string(duration('-1.25s')) == '-1.25s' && duration('90m').getHours() == 1",
      "timestamp('2024-02-29T23:30:00-01:00') == timestamp('2024-03-01T00:30:00Z')",
      "string(timestamp(0) - duration('1ms')) == '1969-12-31T23:59:59.999Z'",
      "int(timestamp('1969-12-31T23:59:59.5Z')) == -1",
      "timestamp('2024-12-31T12:00:00Z').getDayOfYear() == 365 && timestamp(0).getDayOfWeek() == 4",
      "timestamp('2030-03-31T00:59:59Z').getHours('Europe/Paris') == 1",
      "timestamp('2030-03-31T01:00:00Z').getHours('Europe/Paris') == 3",
      "timestamp(0).getMinutes('+05:45') == 45 && timestamp(0).getFullYear('-01:00') == 1969",
  });
}

TEST_F(Language, Quantities) {
  ExpectTrue({
      "quantity('1Gi') == quantity('1024Mi') && quantity('500m') == quantity(0.5)",
      "quantity(2) > quantity('1')",
      "quantity('1G').isLessThan(quantity('1Gi')) && quantity('1').isGreaterThan(quantity('999m'))",
      "quantity('1k').compareTo(quantity('1Ki')) == -1 && quantity('-1n').sign() == -1",
      "quantity('50k').add(20).sub(quantity('100k')).asInteger() == -49980",
      "!quantity('1500m').isInteger() && !quantity('10E').isInteger()",
      "quantity('1500m').asApproximateFloat() == 1.5",
      "isQuantity('1.5Gi') && !isQuantity('1GB') && string(quantity('0.25')) == '250m'",
  });
}

TEST_F(Language, SumsLists) {
  ExpectTrue({
      "[1, 2, 3].sum() == 6 && [0.5, 0.25].sum() == 0.75 && dyn([0.5]).sum() == 0.5",
      "['500m', '2'].map(x, quantity(x)).sum() == quantity('2500m')",
      "[].sum() + 1 == 1 && [0.5].filter(x, x > 1.0).sum() * 2.0 == 0.0",
      "[quantity('1')].filter(x, false).sum().sign() == 0",
  });
  ExpectErrors("refused", {{"['a'].sum() == 0", R"(1:7: no overload of "sum" takes (list(string)))"}});
}

TEST_F(Language, RefusesBadSyntaxWithItsPosition) {
  ExpectErrors(
      "refused",
      {
          {"", "1:1: expected a value, found the end of the expression"},
          {"1 <= ", "1:6: expected a value, found the end of the expression"},
          {"true &&\n 'é' = 'e'", R"(2:6: unexpected character "="; did you mean "=="?)"},
          {"true and false", R"(1:6: expected an operator, found "and")"},
          {"(true", "1:6: expected \")\", found the end of the expression"},
          {"'a' == 'b", "1:8: the string has no closing quote"},
          {"'1'.matches('\\d')",
           "1:14: invalid escape; double the backslash, or write a raw string such as r'\\d+'"},
          {"'\xff' == ''", "1:2: the expression is not valid UTF-8"},
          {"9223372036854775808 > 0", "1:1: the number is out of range"},
          {"namespace == 'a'", R"(1:1: "namespace" is a reserved word)"},
          {"has(object['a'])", "1:1: has() takes a field, as in has(a.b); for a key, write 'b' in a"},
          {"[1].all(true)", "1:5: all() is written as in list.all(x, x > 0)"},
          {"Pod{name: 'a'}", "1:4: protobuf messages are not supported; write a map, such as {'a': 1}"},
      });
}

TEST_F(Language, RefusesUnknownNamesAndWrongTypes) {
  ExpectErrors(
      "refused",
      {
          {"worklaod == null", R"(1:1: unknown variable "worklaod"; did you mean "workload"?)"},
          {"has(workload.lables)", R"(1:14: unknown field "lables"; did you mean "labels"?)"},
          {"workload['zone'] == 1", R"(1:10: unknown field "zone"; use "name", "replicas" or "labels")"},
          {"[workload].all(w, w.?Name.hasValue())", R"(1:22: unknown field "Name"; did you mean "name"?)"},
          {"workload.name.startswith('a')",
           R"(1:15: unknown function "startswith"; did you mean "startsWith"?)"},
          {"trim('a') == 'a'", "1:1: write x.trim(), not trim(x)"},
          {"workload.name.size == 1", R"(1:15: string has no field "size")"},
          {"workload.labels['n'] == 1", R"(1:22: no overload of "==" takes (string, int))"},
          {"partly.name > 1", R"(1:13: no overload of ">" takes (string, int))"},
          {"workload.labels[0] == ''", "1:17: map(string, string) cannot be indexed by int"},
          {"workload.name.all(c, true)", "1:10: expected a list or a map, found string"},
          {"workload.name.orValue('') == ''", "1:10: expected an optional, such as a.?b, found string"},
          {"(true ? 1 : 'a') == 1", "1:7: the alternatives differ in type: int and string"},
          {"workload.replicas", "1:10: expected a result of type bool, found int"},
      });
}

TEST_F(Language, RefusesMalformedLiterals) {
  ExpectErrors(
      "refused",
      {
          {"'a'.matches('[a')", "1:13: the pattern is not valid RE2: missing ]: [a"},
          {"'a'.matches(r'\\pL{1000}')",
           "1:13: the pattern is too large; use smaller repeat counts or fewer patterns"},
          {"duration('1d') == null", "1:1: not a duration such as 90s or 1h30m, up to 292 years"},
          {"timestamp('2023-02-29T00:00:00Z') == null",
           "1:1: not an RFC 3339 timestamp such as 2030-01-31T12:00:00Z"},
          {"quantity('1GB') == null", "1:1: not a quantity such as 500m or 2Gi"},
          {"timestamp(0).getHours('Paris') == 1",
           "1:23: unknown time zone; write a name such as Europe/Paris, or an offset such as +02:00"},
          {"{'a': 1, 'a': 2} == {}", "1:1: the map repeats a key"},
      });
}

// The label's value, hunter2, stands for a secret.
TEST_F(Language, FailsWithAPositionAndWithoutQuotingData) {
  ExpectErrors("failed",
               {
                   {"absent.name == ''", R"(1:8: no such key "name" in null)"},
                   {"true &&\nworkload.labels['tier'] == ''", R"(2:16: no such key "tier")"},
                   {"workload.labels[workload.labels.app] == ''", "1:16: no such key for this index"},
                   {"int(workload.labels.app) == 1", "1:1: the string is not an int"},
                   {"'a'.matches(workload.labels.app + '(')",
                    "1:5: the pattern is not valid RE2, or is too large to compile at run time"},
                   {"object.name + 1 == 2", R"(1:13: no overload of "+" takes (string, int))"},
                   {"object.labels.app < 1", "1:19: string cannot be compared with int"},
                   {"object.name || false", "1:8: expected a bool, found string"},
                   {"object.name", "1:8: expected a result of type bool, found string"},
                   {"[1][1] == 1", "1:4: the list has no such index"},
                   {"9223372036854775807 + 1 > 0", "1:21: integer overflow"},
                   {"18446744073709551615u * 18446744073709551615u > 0u", "1:23: integer overflow"},
               });
}

TEST_F(Language, BoundsSizeAndDepth) {
  const auto refused_for = [&](const std::string& source, std::string_view reason) {
    const std::string verdict = Verdict(source);
    EXPECT_NE(verdict.find(reason), std::string::npos) << source.substr(0, 40) << ": " << verdict;
  };
  for (const std::string_view opening : {"(", "[", "{1:", "f(", "a[", "a?b:", "a.all(b,"})
    refused_for(Repeat(opening, 4000), "nests more than 64");
  for (const std::string_view link : {"+a", ".a", "[0]", ".f()"})
    refused_for("a" + Repeat(link, 8000), "chains more than 200");
  refused_for(Repeat("!", 30000) + "true", "chains more than 200");
  refused_for(Repeat(" ", kMaxSourceBytes) + "true", "longer than 32768 bytes");
  refused_for("false" + Repeat(" || ''.matches('a{1000}')", 60), "fewer patterns");
  refused_for("cel.bind(v, [1]" + Repeat(".map(a, [[[[[[[[[[a]]]]]]]]]])", 100) + ", v == v)",
              "nested too deeply");

  EXPECT_EQ(Verdict(Repeat("(", kMaxNesting - 1) + "true" + Repeat(")", kMaxNesting - 1)), "true");
  EXPECT_EQ(Verdict(Repeat("!!", kMaxHeight / 2 - 1) + "true"), "true");
  EXPECT_EQ(Verdict(Repeat("false || ", 3000) + "true"), "true");
}

TEST_F(Language, TouchesOnlyWhatItNeeds) {
  struct Squares final : ListAdaptor {
    Value At(const void*, size_t index) const override {
      ++reads;
      return Value::Int(static_cast<int64_t>(index * index));
    }
    mutable int reads = 0;
  } squares;
  environment_.Add("squares", Type::List(Type::Int(), 1000), Value::List(squares, nullptr, 1000));
  EXPECT_EQ(Verdict("size(squares) == 1000 && squares[30] == 900 && squares.exists(n, n == 4)"), "true");
  EXPECT_EQ(squares.reads, 4);

  environment_.Add("broken", Type::Int(), Value::Error("the host failed"));
  EXPECT_EQ(Verdict("1 == broken"), "failed at 1:6: the host failed");
}

TEST_F(Language, OneProgramServesManyThreadsAndOutlivesItsSource) {
  const Program program = std::get<Program>(
      Program::Compile(std::string("['a', 'b'].map(p, p + workload.name).all(n, n.matches('^[ab]web$'))"),
                       environment_.variables));
  std::atomic<int> held = 0;
  std::vector<std::thread> threads;
  for (int thread = 0; thread < 4; ++thread) {
    threads.emplace_back([&] {
      for (int round = 0; round < 500; ++round) {
        Arena arena;
        held += program.Evaluate(environment_, arena).value.as_bool() ? 1 : 0;
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(held, 2000);
}

TEST_F(Language, ATypicalRuleStaysWithinTheArenasOwnMemory) {
  const Program program =
      std::get<Program>(Program::Compile("workload.labels.all(k, k in ['app', 'tier']) && "
                                         "workload.labels[?'app'].orValue('').lowerAscii().matches('^h')",
                                         environment_.variables));
  std::pmr::memory_resource* heap = std::pmr::set_default_resource(std::pmr::null_memory_resource());
  Arena arena;  // Would throw if it had to grow.
  std::pmr::set_default_resource(heap);
  EXPECT_TRUE(program.Evaluate(environment_, arena).value.as_bool());
}

}  // namespace
}  // namespace scalegate::cel
