// Follows a PromQL or LogQL expression in one pass, keeping only what is known of each part's value.

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "validation/triggers/grammars/promql_lexer.h"
#include "validation/triggers/queries/promql_functions.h"
#include "validation/triggers/queries/promql_result.h"
#include "validation/triggers/queries/readers.h"

namespace scalegate::triggers {
namespace {

using Token = PromqlToken;
using Type = PromqlResult::Type;

constexpr int kMaxDepth = 40;

// 0 if it is no binary operator. Comparisons are known by their first character.
int Precedence(const Token& token) {
  constexpr std::pair<std::string_view, int> kOperators[] = {
      {"or", 1}, {"OR", 1}, {"and", 2}, {"AND", 2}, {"unless", 2}, {"=", 3}, {"!=", 3},
      {"<", 3},  {">", 3},  {"+", 4},   {"-", 4},   {"*", 5},      {"/", 5}};
  for (const auto& [text, precedence] : kOperators) {
    if (token.text == text) return precedence;
  }
  return 0;
}

class Reader {
 public:
  Reader(std::string_view query, std::string_view workload, bool is_logql)
      : lexer_(query), token_(lexer_.Next()), workload_(workload), is_logql_(is_logql) {}

  QueryReading Read() {
    const PromqlResult result = Expression(1);
    if (is_lost_ || token_.type != Token::Type::kEnd) return {};
    if (misspelling_) return {.flaw = std::move(misspelling_)};
    if (auto flaw = DiagnoseType(result.type)) return {.flaw = std::move(flaw)};
    QueryReading reading = {.measure = result.FullMeasure()};
    if (const auto label = result.SplittingLabel()) {
      reading.several_series = {
          fmt::format("gives a series for each {}, and KEDA refuses more than one", Quote(*label)),
          "aggregate them, as with sum(...)"};
    }
    return reading;
  }

 private:
  static std::optional<Flaw> DiagnoseType(Type type) {
    if (type == Type::kScalar)
      return Flaw{"gives a scalar, which KEDA cannot decode", "wrap it in vector(...)"};
    if (type == Type::kRange) {
      return Flaw{"gives a range of samples, in which KEDA finds no value",
                  "wrap it in a function such as rate(...) or max_over_time(...)"};
    }
    if (type != Type::kLogLines) return std::nullopt;
    return Flaw{"selects log lines, and gives no number", "count them, as in sum(rate(QUERY [1m]))"};
  }

  Token Take() { return std::exchange(token_, lexer_.Next()); }

  bool Accept(std::string_view text) {
    if (token_.text != text) return false;
    Take();
    return true;
  }

  // Every loop ends at the end of the query, so that is where a lost reader goes.
  PromqlResult GiveUp() {
    is_lost_ = true;
    lexer_ = PromqlLexer("");
    token_ = lexer_.Next();
    return {};
  }

  // Skips a pair of brackets, if one opens here, and returns the text between them.
  std::string_view SkipBrackets(std::string_view opening, std::string_view closing) {
    if (token_.text != opening) return {};
    const char* start = Take().text.end();
    while (token_.text != closing && token_.type != Token::Type::kEnd) Take();
    if (token_.type == Token::Type::kEnd) return GiveUp().matchers;
    return {start, Take().text.begin()};
  }

  PromqlResult Expression(int lowest_precedence) {
    if (++depth_ > kMaxDepth) return GiveUp();
    PromqlResult left = Operand();
    for (int precedence = 0; (precedence = Precedence(token_)) >= lowest_precedence;) {
      const std::string_view op = Take().text;
      Accept("=");
      const bool gives_boolean = Accept("bool");
      for (const std::string_view modifier : {"on", "ignoring", "group_left", "group_right"}) {
        if (Accept(modifier)) SkipBrackets("(", ")");
      }
      left = ApplyOperator(op == "OR" ? "or" : op, left, Expression(precedence + 1));
      if (gives_boolean && left.type == Type::kVector) left = PromqlResult::Unknown();
    }
    --depth_;
    return left;
  }

  PromqlResult Operand() {
    Accept("-");
    PromqlResult result = Primary();
    if (token_.text == "[") {
      SkipBrackets("[", "]");
      result.type = Type::kRange;
    }
    if (Accept("offset")) Take();
    return result;
  }

  PromqlResult Primary() {
    if (Accept("(")) {
      const PromqlResult inner = Expression(1);
      return Accept(")") ? inner : GiveUp();
    }
    if (token_.text == "{") return Selector("");
    const Token first = Take();
    if (first.type == Token::Type::kString) return PromqlResult::Constant(Type::kString);
    if (first.type != Token::Type::kWord) return GiveUp();
    if (IsDigit(first.text.front()) || first.text.front() == '.')
      return PromqlResult::Constant(Type::kScalar);
    const bool is_call = token_.text == "(" || token_.text == "by" || token_.text == "without";
    return is_call ? Call(first.text) : Selector(first.text);
  }

  PromqlResult Selector(std::string_view metric) {
    PromqlResult result = {.metric = metric, .matchers = SkipBrackets("{", "}")};
    if (!is_logql_ || !metric.empty()) return result;
    result.type = Type::kLogLines;
    if (token_.text == "[") SkipBrackets("[", "]");
    // The pipeline ends at its range, or at the bracket that closes around it.
    for (int depth = 0; token_.type != Token::Type::kEnd && token_.text != "[";) {
      depth += token_.text == "(" ? 1 : token_.text == ")" ? -1 : 0;
      if (depth < 0) break;
      if (Take().text == "unwrap") result.metric = token_.text;
    }
    return result;
  }

  std::string_view Grouping() {
    if (Accept("without")) SkipBrackets("(", ")");
    return Accept("by") ? SkipBrackets("(", ")") : std::string_view();
  }

  PromqlResult Call(std::string_view written) {
    const std::string function = Lower(written);
    std::string_view grouping = Grouping();
    // MetricsQL's templates define functions of their own.
    if (function == "with" || !Accept("(")) return GiveUp();
    PromqlResult argument = PromqlResult::Constant(Type::kScalar);
    while (!is_lost_ && !Accept(")")) {
      const PromqlResult next = Expression(1);
      if (argument.is_constant) argument = next;
      if (token_.text != ")" && !Accept(",")) GiveUp();
    }
    if (grouping.empty()) grouping = Grouping();
    if (const auto result = ApplyFunction(function, argument, grouping, workload_)) return *result;
    if (const auto meant = misspelling_ ? std::nullopt : FunctionMeantBy(function)) {
      misspelling_ = {fmt::format("calls {}, which is not a function", Quote(written)),
                      fmt::format("did you mean {}?", Quote(*meant))};
    }
    return PromqlResult::Unknown();
  }

  PromqlLexer lexer_;
  Token token_;
  std::string_view workload_;
  bool is_logql_;
  bool is_lost_ = false;  // The query has syntax that this reader does not know.
  int depth_ = 0;
  std::optional<Flaw> misspelling_;
};

}  // namespace

QueryReading ReadPromql(std::string_view query, std::string_view workload) {
  return Reader(query, workload, /*is_logql=*/false).Read();
}

QueryReading ReadLogql(std::string_view query, std::string_view workload) {
  return Reader(query, workload, /*is_logql=*/true).Read();
}

}  // namespace scalegate::triggers
