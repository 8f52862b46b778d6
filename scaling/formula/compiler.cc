#include <algorithm>
#include <string>

#include <fmt/core.h>

#include "base/go_values.h"
#include "base/wording.h"
#include "scaling/formula/lexer.h"
#include "scaling/formula/syntax.h"
#include "scaling/formula/types.h"

namespace scalegate::scaling {
namespace {

using Node = FormulaProgram::Node;
using Op = FormulaProgram::Op;
using Token = FormulaToken;
using Family = formula::Operator::Family;

// These bound the recursion of the parser and of the evaluator.
constexpr int kMaxDepth = 100;
constexpr size_t kMaxNodes = 500;

using enum FormulaProgram::Op;
constexpr std::pair<std::string_view, Op> kOperations[] = {
    {"??", kCoalesce},   {"and", kAnd},     {"&&", kAnd},        {"or", kOr},       {"||", kOr},
    {"==", kEqual},      {"!=", kNotEqual}, {"<", kLess},        {"<=", kAtMost},   {">", kGreater},
    {">=", kAtLeast},    {"+", kAdd},       {"-", kSubtract},    {"*", kMultiply},  {"/", kDivide},
    {"%", kRemainder},   {"**", kPower},    {"^", kPower},       {"abs", kAbs},     {"ceil", kCeil},
    {"floor", kFloor},   {"round", kRound}, {"int", kInt},       {"float", kFloat}, {"max", kMax},
    {"min", kMin},       {"mean", kMean},   {"median", kMedian}, {"len", kLength},  {"sum", kSum},
    {"count", kCount},   {"all", kAll},     {"any", kAny},       {"none", kNone},   {"one", kOne},
    {"filter", kFilter}, {"map", kMap},
};

struct NotCovered {
  std::string what;
};

// A precedence-climbing parser. Its methods take what they are named after, and return the index of its node.
class Compiler {
 public:
  Compiler(std::string_view text, std::span<const std::string_view> variables)
      : rest_(text), triggers_(variables.size()) {
    for (const std::string_view name : variables) Declare(name);
    Advance();
    Expression();
    if (token_.type != Token::Type::kEnd) Refuse(token_.text);
  }

  std::vector<Node>& nodes() { return nodes_; }
  size_t slots() const { return slots_; }

 private:
  size_t Expression(int precedence = 0) {
    if (++depth_ > kMaxDepth) throw NotCovered{"nesting this deep"};
    const size_t node = precedence == 0 && Take("let")  ? Let()
                        : precedence == 0 && Take("if") ? If()
                                                        : Operations(precedence);
    --depth_;
    return node;
  }

  size_t Let() {
    const std::string_view name = Advance().text;
    Expect("=");
    const size_t value = Expression();
    Expect(";");
    const size_t slot = Declare(name);
    const size_t body = Expression();
    scope_.pop_back();
    return Add({.op = kLet, .slot = slot, .operands = {value, body}});
  }

  size_t If() {
    const size_t condition = Expression();
    const size_t chosen = Block();
    Expect("else");
    return Add({.op = kChoose, .operands = {condition, chosen, At("if") ? Expression() : Block()}});
  }

  size_t Block() {
    Expect("{");
    const size_t node = Expression();
    Expect("}");
    return node;
  }

  size_t Operations(int precedence) {
    size_t left = Operand();
    std::optional<size_t> compared;  // In `1 < a < 5`, the second operator compares a.
    while (token_.type == Token::Type::kSymbol) {
      const formula::Operator* symbol = formula::FindOperator(token_.text);
      if (symbol == nullptr || symbol->precedence < precedence) break;
      Advance();
      if (symbol->family == Family::kPipe) {
        left = Call(Advance().text, {left});
        continue;
      }
      const Op op = Find(symbol->symbol);
      const size_t right = Expression(symbol->precedence + (op == kPower ? 0 : 1));
      const bool is_order = symbol->family == Family::kOrder;
      const size_t result = Add({.op = op, .operands = {is_order ? compared.value_or(left) : left, right}});
      left = is_order && compared ? Add({.op = kAnd, .operands = {left, result}}) : result;
      compared = is_order ? std::optional(right) : std::nullopt;
    }
    if (precedence > 0 || !Take("?")) return left;
    const size_t chosen = Expression();
    Expect(":");
    return Add({.op = kChoose, .operands = {left, chosen, Expression()}});
  }

  size_t Operand() {
    if (Take("not") || Take("!")) return Add({.op = kNot, .operands = {Expression(formula::kNotPrecedence)}});
    if (Take("-")) return Add({.op = kNegate, .operands = {Expression(formula::kSignPrecedence)}});
    if (Take("+")) return Expression(formula::kSignPrecedence);
    if (Take("["))
      return Add({.op = kList, .operands = List("]", {}, [this](size_t) { return Expression(); })});
    if (Take("(")) {
      const size_t node = Expression();
      Expect(")");
      return node;
    }
    const Token token = Advance();
    if (token.type == Token::Type::kInteger || token.type == Token::Type::kFloat) {
      const std::optional<double> number = ParseGoFloat(token.text);
      return number ? Add({.op = kNumber, .number = *number}) : Refuse(token.text);
    }
    if (token.type != Token::Type::kName && token.text != "#") Refuse(token.text);
    if (token.text == "$env") return Member();
    if (token.text == "nil") return Add({kNil});
    if (token.text == "true" || token.text == "false")
      return Add({.op = kBool, .number = token.text == "true" ? 1.0 : 0.0});
    return At("(") ? Call(token.text, {}) : Variable(token.text, scope_.size());
  }

  // `$env.name` or `$env["name"]`.
  size_t Member() {
    if (Take(".")) return Variable(Advance().text, triggers_);
    Expect("[");
    const Token name = Advance();
    if (name.type != Token::Type::kString) Refuse(name.text);
    Expect("]");
    return Variable(name.text.substr(1, name.text.size() - 2), triggers_);
  }

  size_t Variable(std::string_view name, size_t visible) {
    while (visible-- > 0) {
      if (scope_[visible].first == name) return Add({.op = kVariable, .slot = scope_[visible].second});
    }
    return Refuse(name);
  }

  size_t Call(std::string_view name, std::vector<size_t> piped) {
    const formula::Function* function = formula::FindFunction(name);
    if (function == nullptr) Refuse(name);
    Node call = {Find(name)};
    Expect("(");
    call.operands = List(")", std::move(piped), [&](size_t index) {
      if (!function->has_predicate || index != 1) return Expression();
      // Their cost would multiply.
      if (std::ranges::count(scope_, "#", &Binding::first) > 0)
        throw NotCovered{"a predicate inside another"};
      call.slot = Declare("#");
      const size_t predicate = At("{") ? Block() : Expression();
      scope_.pop_back();
      return predicate;
    });
    if (call.operands.size() < function->min_arguments || call.operands.size() > function->max_arguments)
      Refuse(name);
    return Add(std::move(call));
  }

  template <typename ReadItem>
  std::vector<size_t> List(std::string_view close, std::vector<size_t> items, const ReadItem& read_item) {
    while (!Take(close)) {
      items.push_back(read_item(items.size()));
      if (!At(close)) Expect(",");
    }
    return items;
  }

  size_t Declare(std::string_view name) { return scope_.emplace_back(name, slots_++).second; }

  size_t Add(Node node) {
    if (nodes_.size() == kMaxNodes) throw NotCovered{"a formula this long"};
    nodes_.push_back(std::move(node));
    return nodes_.size() - 1;
  }

  static Op Find(std::string_view name) {
    const auto* found = std::ranges::find(kOperations, name, &std::pair<std::string_view, Op>::first);
    if (found == std::end(kOperations)) Refuse(name);
    return found->second;
  }

  [[noreturn]] static size_t Refuse(std::string_view text) { throw NotCovered{Quote(text)}; }

  Token Advance() { return std::exchange(token_, TakeFormulaToken(rest_)); }
  bool At(std::string_view symbol) const {
    return token_.type == Token::Type::kSymbol && token_.text == symbol;
  }

  bool Take(std::string_view symbol) {
    if (!At(symbol)) return false;
    Advance();
    return true;
  }

  void Expect(std::string_view symbol) {
    if (!Take(symbol)) Refuse(token_.text);
  }

  using Binding = std::pair<std::string_view, size_t>;

  std::string_view rest_;
  Token token_;
  size_t triggers_;
  std::vector<Binding> scope_;  // Names and their slots, the triggers first.
  size_t slots_ = 0;
  int depth_ = 0;
  std::vector<Node> nodes_;
};

}  // namespace

Result<FormulaProgram> FormulaProgram::Compile(std::string_view text,
                                               std::span<const std::string_view> variables) {
  try {
    Compiler compiler(text, variables);
    FormulaProgram program;
    program.nodes_ = std::move(compiler.nodes());
    program.slots_ = compiler.slots();
    return program;
  } catch (const NotCovered& refusal) {
    return Error{fmt::format("its formula has {}, which scalegate cannot evaluate", refusal.what)};
  }
}

}  // namespace scalegate::scaling
