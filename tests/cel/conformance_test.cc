// Runs the conformance files of google/cel-spec, from $SCALEGATE_SHARED/cel.

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "cel/ast.h"
#include "cel/functions/conversions.h"
#include "cel/lexer.h"
#include "tests/cel/environment.h"
#include "tests/cel/textproto.h"

namespace scalegate::cel {
namespace {

// The one reason to skip: a name followed by a brace constructs a protobuf message.
bool ConstructsMessage(std::string_view expression) {
  Arena arena;
  std::vector<Token> tokens;
  try {
    tokens = Tokenize(expression, arena);
  } catch (const CompileError&) {
    return false;  // The case then runs, and reports the error.
  }
  return std::ranges::adjacent_find(tokens, [](const Token& name, const Token& next) {
           return name.kind == TokenKind::kWord && name.text != "in" && next.text == "{";
         }) != tokens.end();
}

Type ReadType(const TextField& message) {
  constexpr uint64_t kRoomy = 100;
  const TextField& type = message.fields.at(0);
  if (type.name == "list_type") return Type::List(ReadType(type["elem_type"]), kRoomy);
  if (type.name == "map_type")
    return Type::Map(ReadType(type["key_type"]), ReadType(type["value_type"]), kRoomy);
  if (type.name == "null") return Type::Scalar(Kind::kNull);
  if (type.scalar == "STRING") return Type::String(kRoomy);
  if (type.scalar == "BYTES") return Type::Bytes(kRoomy);
  if (type.scalar == "BOOL") return Type::Bool();
  if (type.scalar == "INT64") return Type::Int();
  if (type.scalar == "UINT64") return Type::Scalar(Kind::kUint);
  if (type.scalar == "DOUBLE") return Type::Double();
  return Type::Scalar(KindNamed(type.scalar).value());
}

Value ReadValue(const TextField& message, Environment& environment) {
  const TextField& value = message.fields.at(0);
  if (value.name == "null_value") return {};
  if (value.name == "bool_value") return Value::Bool(value.scalar == "true");
  if (value.name == "int64_value") return Value::Int(std::stoll(value.scalar));
  if (value.name == "uint64_value") return Value::Uint(std::stoull(value.scalar));
  if (value.name == "double_value") return Value::Double(std::strtod(value.scalar.c_str(), nullptr));
  if (value.name == "string_value") return Value::String(value.scalar);
  if (value.name == "bytes_value") return Value::Bytes(value.scalar);
  if (value.name == "type_value") return Value::TypeOf(KindNamed(value.scalar).value());
  if (value.name == "list_value") {
    std::vector<Value> elements;
    for (const TextField& element : value.fields) elements.push_back(ReadValue(element, environment));
    return environment.List(elements);
  }
  if (value.name == "map_value") {
    std::vector<Entry> entries;
    for (const TextField& entry : value.fields) {
      entries.push_back({ReadValue(entry["key"], environment), ReadValue(entry["value"], environment)});
    }
    return environment.Map(entries);
  }
  const TextField& duration = value["[type.googleapis.com/google.protobuf.Duration]"];
  return Value::Duration(std::stoll(duration["seconds"].scalar) * kNanosPerSecond +
                         std::stoll(duration["nanos"].scalar));
}

// Tells kinds apart, which CEL's own equality does not, and ignores the order of entries.
std::string Describe(const Value& value) {
  std::vector<std::string> parts;
  if (value.is(Kind::kList)) {
    for (size_t index = 0; index < value.size(); ++index) parts.push_back(Describe(value.At(index)));
  } else if (value.is(Kind::kMap)) {
    for (size_t index = 0; index < value.size(); ++index) {
      parts.push_back(Describe(value.EntryAt(index).key) + Describe(value.EntryAt(index).value));
    }
    std::ranges::sort(parts);
  } else if (value.is(Kind::kDouble)) {
    parts.push_back(fmt::format("{}", value.as_double() + 0.0));  // The files do not tell -0 from 0.
  } else {
    parts.push_back(value.is(Kind::kString) || value.is(Kind::kBytes) ? std::string(value.text())
                                                                      : ScalarText(value));
  }
  std::string text = fmt::format("{}(", KindName(value.kind()));
  for (const std::string& part : parts) text += part;
  return text + ")";
}

void Declare(const TextField& test, Environment& environment) {
  for (const TextField* binding : test.All("bindings")) {
    const std::string& name = (*binding)["key"].scalar;
    std::optional<Type> type;
    for (const TextField* declaration : test.All("type_env")) {
      if ((*declaration)["name"].scalar == name) type = ReadType((*declaration)["ident"]["type"]);
    }
    environment.Add(name, type.value_or(Type::Dyn()), ReadValue((*binding)["value"]["value"], environment));
  }
}

void RunCase(const TextField& test) {
  Environment environment;
  Declare(test, environment);
  // The files expect a malformed literal to fail in evaluation, not before.
  const Options options{.check_types = !test.Find("disable_check"), .check_literals = false};
  const auto compiled = Program::Compile(test["expr"].scalar, environment.variables, options);
  const Program* program = std::get_if<Program>(&compiled);
  ASSERT_TRUE(program) << std::get<Error>(compiled).ToString();

  const Outcome outcome = program->Evaluate(environment, environment.arena);
  EXPECT_LE(outcome.cost, program->estimated_cost());
  if (test.Find("eval_error")) {
    EXPECT_TRUE(outcome.error) << Describe(outcome.value);
    return;
  }
  ASSERT_FALSE(outcome.error) << outcome.error->ToString();
  const TextField* expected = test.Find("value");
  EXPECT_EQ(Describe(outcome.value),
            Describe(expected ? ReadValue(*expected, environment) : Value::Bool(true)));
}

TEST(Conformance, EveryCaseWithoutAMessagePasses) {
  const char* shared = std::getenv("SCALEGATE_SHARED");
  if (!shared) GTEST_SKIP() << "SCALEGATE_SHARED does not name a folder with the conformance files";
  int run = 0;
  int skipped = 0;
  for (const auto& file : std::filesystem::directory_iterator(std::filesystem::path(shared) / "cel")) {
    if (file.path().extension() != ".textproto") continue;
    std::ostringstream text;
    text << std::ifstream(file.path()).rdbuf();
    const TextField suite = ReadTextproto(text.str());
    for (const TextField* section : suite.All("section")) {
      for (const TextField* test : section->All("test")) {
        const std::string& expression = (*test)["expr"].scalar;
        SCOPED_TRACE(
            fmt::format("{}/{}: {}", file.path().stem().string(), (*test)["name"].scalar, expression));
        if (ConstructsMessage(expression)) {
          ++skipped;
          EXPECT_TRUE(
              std::holds_alternative<Error>(Program::Compile(expression, {}, {.check_types = false})));
        } else {
          ++run;
          RunCase(*test);
        }
      }
    }
  }
  fmt::print("{} cases run, {} skipped for constructing a protobuf message\n", run, skipped);
  EXPECT_GT(run, 10 * skipped);
}

}  // namespace
}  // namespace scalegate::cel
