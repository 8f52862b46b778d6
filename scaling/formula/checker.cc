#include "scaling/formula/checker.h"

#include <algorithm>
#include <map>
#include <string>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "scaling/formula/lexer.h"
#include "scaling/formula/types.h"

namespace scalegate::scaling {
namespace formula {
namespace {

using Token = FormulaToken;
using Family = Operator::Family;

constexpr int kMaxDepth = 100;

// The first with expr-lang 1.17, which added `if` and sequences.
constexpr KedaRelease kFirstWithStatements = KedaRelease::k2_17;
// The first that lets a formula with `??` give nil.
constexpr KedaRelease kFirstWithNil = KedaRelease::k2_20;

// A precedence-climbing parser that builds nothing. Its methods take what they are named after.
class Checker {
 public:
  // `source` is the formula inside what KEDA wraps around it, and `end` is where the user's text ends.
  Checker(std::string_view source, const char* end, const FormulaNames& names, ReleaseView& release)
      : rest_(source), end_(end), names_(names), release_(release), wrapper_(source.data()) {
    for (const std::string_view name : names.triggers) variables_[name] = Type::kFloat;
  }

  void Check() {
    Advance();
    const Type result = Sequence();
    if (token_.type != Token::Type::kEnd) Unexpected();
    if (result != Type::kNil) ExpectResult(result);
  }

 private:
  static void ExpectResult(Type type) {
    if (type == Type::kUnknown || type == Type::kString || IsNumber(type)) return;
    Fail(fmt::format("gives {}, and KEDA needs a number", Describe(type)),
         type == Type::kBool ? kChooseFix : "combine the triggers' values into one, as in max(a, b)");
  }

  void ExpectRelease(KedaRelease first, std::string_view what, std::string_view otherwise) {
    if (!release_.Since(first))
      Fail(fmt::format("uses {}, which needs KEDA {}", Quote(what), Name(first)), otherwise);
  }

  Type Sequence() {
    Type type = Expression();
    while (Take(";") && token_.type != Token::Type::kEnd) {
      ExpectRelease(kFirstWithStatements, ";", "write one expression, or name its parts with let");
      type = Expression();
    }
    return type;
  }

  Type Expression(int precedence = 0) {
    if (++depth_ > kMaxDepth) throw Stop{};
    const Type type = precedence == 0 && Take("let")  ? Let()
                      : precedence == 0 && Take("if") ? If()
                                                      : Operations(precedence);
    --depth_;
    return type;
  }

  Type Let() {
    const std::string_view name = TakeName();
    Expect("=");
    const Type type = Expression();
    Expect(";");
    variables_[name] = type;
    return Sequence();
  }

  Type If() {
    ExpectRelease(kFirstWithStatements, "if", "write it like a > 5 ? a : 0");
    do {
      ExpectCondition(Expression(), "if");
      Block();
      Expect("else");
    } while (Take("if"));
    Block();
    return Type::kUnknown;
  }

  void Block() {
    Expect("{");
    Sequence();
    Expect("}");
  }

  Type Operations(int precedence) {
    Type left = Operand();
    for (const Operator* previous = nullptr; const Operator* op = NextOperator(precedence); previous = op) {
      if (op->family == Family::kPipe) {
        left = Call(TakeName(), left);
        continue;
      }
      if (previous != nullptr && previous->symbol == "??" && op->symbol != "??") {
        Fail(fmt::format("mixes \"??\" with {}", Quote(op->symbol)),
             "put the \"??\" in parentheses, as in (a ?? 0) + b");
      }
      // In `1 < a < 5` the second operator compares a, not the first one's result.
      if (op->family == Family::kOrder && previous != nullptr && previous->family == Family::kOrder)
        left = Type::kUnknown;
      const bool groups_right = op->symbol == "**" || op->symbol == "^";
      left = Combine(*op, left, Expression(op->precedence + (groups_right ? 0 : 1)));
    }
    while (precedence == 0 && Take("?")) {
      ExpectCondition(left, "?");
      const Type chosen = At(":") ? left : Expression();
      Expect(":");
      left = Expression() == chosen ? chosen : Type::kUnknown;
    }
    return left;
  }

  const Operator* NextOperator(int precedence) {
    const Operator* op = token_.type == Token::Type::kSymbol ? FindOperator(token_.text) : nullptr;
    if (op == nullptr || op->precedence < precedence) return nullptr;
    Advance();
    if (op->symbol == "not" && !Take("in") && !Take("matches") && !Take("contains") && !Take("startsWith"))
      Expect("endsWith");
    return op;
  }

  Type Operand() {
    const Token token = token_;
    if (Take("not") || Take("!")) {
      ExpectCondition(Expression(kNotPrecedence), token.text);
      return Suffixes(Type::kBool);
    }
    if (Take("-") || Take("+")) {
      const Type type = Expression(kSignPrecedence);
      ExpectNumber(type, token.text);
      return Suffixes(type);
    }
    if (Take("(")) {
      const Type type = Sequence();
      Expect(")");
      return Suffixes(type);
    }
    if (Take("::")) return Suffixes(Call(TakeName()));
    if (token.type == Token::Type::kName) {
      Advance();
      return Suffixes(At("(") ? Call(token.text) : Variable(token.text));
    }
    if (token.type == Token::Type::kInteger || token.type == Token::Type::kFloat) {
      Advance();
      return token.type == Token::Type::kInteger ? Type::kInteger : Type::kFloat;
    }
    if (Take("[")) {
      List("]", [this](size_t) { Expression(); });
      return Suffixes(Type::kList);
    }
    if (Take("{")) {
      List("}", [this](size_t) { MapEntry(); });
      return Suffixes(Type::kMap);
    }
    if (token.type == Token::Type::kString || (predicates_ > 0 && token.text.starts_with('#'))) {
      Advance();
    } else if (predicates_ == 0 || !At(".")) {
      Unexpected();
    }
    // A string that starts with b is one of bytes.
    const bool is_string = token.type == Token::Type::kString && !IsLetter(token.text.front());
    return Suffixes(is_string ? Type::kString : Type::kUnknown);
  }

  void MapEntry() {
    if (At("(")) {
      Expression();
    } else if (token_.type != Token::Type::kSymbol && token_.type != Token::Type::kEnd) {
      Advance();
    }
    Expect(":");
    Expression();
  }

  // Members, methods, indices and slices.
  Type Suffixes(Type type) {
    for (;; type = Type::kUnknown) {
      if (IsNumber(type) && (At(".") || At("["))) {
        Fail(fmt::format("applies {} to a number", Quote(token_.text)),
             "a trigger's name stands for its value, so use the name alone");
      }
      const bool member = Take(".") || (Take("?.") && !At("["));
      if (member) {
        if (token_.type != Token::Type::kName && token_.type != Token::Type::kSymbol) Unexpected();
        Advance();
        if (Take("(")) List(")", [this](size_t) { Expression(); });
      } else if (Take("[")) {
        if (!At(":")) Expression();
        if (Take(":") && !At("]")) Expression();
        Expect("]");
      } else {
        return type;
      }
    }
  }

  // `piped` is the first argument, if it stands before a `|`.
  Type Call(std::string_view name, std::optional<Type> piped = std::nullopt) {
    const Function* function = FindFunction(name);
    const auto variable = variables_.find(name);
    if (function == nullptr && variable != variables_.end() && IsNumber(variable->second))
      Fail(fmt::format("calls {}, which is a number", Quote(name)), "write * to multiply");
    if (function == nullptr && variable == variables_.end() && name != "$env") {
      const auto nearest = NearestMatch(name, FunctionNames());
      Fail(fmt::format("calls {}, which is not a function of expr-lang", Quote(name)),
           nearest ? fmt::format("did you mean {}?", Quote(*nearest))
                   : "use one such as max, min, abs, ceil, floor, round or mean");
    }
    // The call that converts the whole formula.
    const bool is_wrapper = name.data() == wrapper_;
    Expect("(");
    std::vector<Type> arguments;
    if (piped) arguments.push_back(*piped);
    List(")", [&](size_t) {
      const bool is_predicate = function != nullptr && function->has_predicate && arguments.size() == 1;
      predicates_ += is_predicate ? 1 : 0;
      if (is_predicate && At("{")) {
        Block();
        arguments.push_back(Type::kUnknown);
      } else {
        arguments.push_back(Expression());
      }
      predicates_ -= is_predicate ? 1 : 0;
    });
    if (function == nullptr || variable != variables_.end()) return Type::kUnknown;
    if (is_wrapper && arguments.size() != 1)
      Fail(fmt::format("gives {} where one is needed", Count(std::ssize(arguments), "value")),
           "write one expression");
    if (is_wrapper) ExpectResult(arguments.front());
    ExpectRelease(function->since, name, "upgrade KEDA, or do without it");
    return Apply(*function, arguments);
  }

  Type Variable(std::string_view name) const {
    if (name == "true" || name == "false") return Type::kBool;
    if (name == "nil") return Type::kNil;
    if (const auto variable = variables_.find(name); variable != variables_.end()) return variable->second;
    if (name == "$env" || FindFunction(name) != nullptr) return Type::kUnknown;
    if (std::ranges::count(names_.resource_triggers, name) > 0) {
      Fail(fmt::format("uses {}, but cpu and memory triggers are not available to a formula", Quote(name)),
           "leave it out: the HPA still scales on it beside the formula");
    }
    const std::string why = fmt::format("uses {}, which is not the name of a trigger", Quote(name));
    for (const std::string_view trigger : names_.triggers) {
      if (trigger.starts_with(name) && trigger[name.size()] == '-') {
        Fail(why, fmt::format("a hyphen is read as a minus, so write $env[{}] or rename that trigger",
                              Quote(trigger)));
      }
    }
    Fail(why, names_.triggers.empty() ? "give a trigger that name" : SuggestChoice(name, names_.triggers));
  }

  // Items up to the closing bracket, which may follow a comma. Returns their number.
  template <typename ReadItem>
  size_t List(std::string_view close, const ReadItem& read_item) {
    size_t count = 0;
    while (!Take(close)) {
      read_item(count++);
      if (!At(close)) Expect(",");
    }
    return count;
  }

  std::string_view TakeName() {
    const Token name = token_;
    if (name.type != Token::Type::kName) Unexpected();
    Advance();
    return name.text;
  }

  bool At(std::string_view symbol) const {
    return token_.type == Token::Type::kSymbol && token_.text == symbol;
  }

  bool Take(std::string_view symbol) {
    if (!At(symbol)) return false;
    Advance();
    return true;
  }

  void Expect(std::string_view symbol) {
    if (!Take(symbol)) Unexpected();
  }

  void Advance() {
    token_ = TakeFormulaToken(rest_);
    if (token_.type == Token::Type::kUnmodelled) throw Stop{};
    if (token_.type == Token::Type::kInvalid) Unexpected();
  }

  [[noreturn]] void Unexpected() const {
    if (token_.text.data() >= end_) {
      Fail("is incomplete or has unbalanced brackets",
           "check its last operator and its brackets, and do not end it with a // comment");
    }
    Fail(fmt::format("has an unexpected {}", Quote(token_.text.substr(0, end_ - token_.text.data()))),
         "write an expression such as (a + b) / 2 or a > 5 ? a : 0");
  }

  std::string_view rest_;
  const char* end_;
  const FormulaNames& names_;
  ReleaseView& release_;
  const char* wrapper_;  // Where the source starts.
  Token token_;
  // A `let` stays in it after its scope, which errs towards allowing.
  std::map<std::string_view, Type> variables_;
  int depth_ = 0;
  int predicates_ = 0;
};

}  // namespace
}  // namespace formula

std::optional<Flaw> DiagnoseFormula(std::string_view text, const FormulaNames& names, ReleaseView& release) {
  // KEDA wraps the text before it compiles it, which changes what parses.
  const std::string_view opening =
      text.find("??") != std::string_view::npos && release.Since(formula::kFirstWithNil) ? "("
      : text.starts_with("float(")                                                       ? ""
                                                                                         : "float(";
  const std::string source = fmt::format("{}{}{}", opening, text, opening.empty() ? "" : ")");
  try {
    formula::Checker(source, source.data() + opening.size() + text.size(), names, release).Check();
    return std::nullopt;
  } catch (formula::Stop& stop) {
    return std::move(stop.flaw);
  }
}

}  // namespace scalegate::scaling
