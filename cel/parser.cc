#include "cel/parser.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "base/wording.h"
#include "cel/lexer.h"
#include "cel/macros.h"

namespace scalegate::cel {
namespace {

constexpr std::string_view kReservedWords[] = {"as",        "break",   "const",  "continue", "else", "for",
                                               "function",  "if",      "import", "in",       "let",  "loop",
                                               "namespace", "package", "return", "var",      "void", "while"};

// Binary operators, from the loosest to the tightest.
enum Precedence { kDisjunction, kConjunction, kRelation, kSum, kProduct, kNotBinary };

Precedence PrecedenceOf(const Token& token) {
  constexpr std::pair<std::string_view, Precedence> kOperators[] = {
      {"||", kDisjunction}, {"&&", kConjunction}, {"==", kRelation}, {"!=", kRelation}, {"<", kRelation},
      {"<=", kRelation},    {">", kRelation},     {">=", kRelation}, {"in", kRelation}, {"+", kSum},
      {"-", kSum},          {"*", kProduct},      {"/", kProduct},   {"%", kProduct}};
  for (const auto& [text, precedence] : kOperators) {
    if (token.text == text && token.kind != TokenKind::kQuotedName) return precedence;
  }
  return kNotBinary;
}

Node NodeAt(NodeKind kind, const Token& token) {
  return {.kind = kind, .offset = token.offset, .name = token.text};
}

Node Literal(const Token& token, Value value) { return {.offset = token.offset, .value = value}; }

void Adopt(Node& parent, Node&& child) {
  parent.height = std::max(parent.height, child.height + 1);
  if (parent.height > kMaxHeight) {
    throw CompileError{parent.offset,
                       fmt::format("the expression chains more than {} operations", kMaxHeight)};
  }
  parent.children.push_back(std::move(child));
}

// Puts a new node in the place of `node`, which becomes its first child.
void Wrap(Node& node, NodeKind kind, const Token& token) {
  Node parent = NodeAt(kind, token);
  Adopt(parent, std::move(node));
  node = std::move(parent);
}

class Parser {
 public:
  explicit Parser(std::span<const Token> tokens) : next_(tokens.data()) {}

  Node Whole() {
    Node root = Expression();
    if (next_->kind != TokenKind::kEnd) FailExpecting("an operator");
    return root;
  }

 private:
  bool At(std::string_view symbol) const {
    return next_->kind == TokenKind::kSymbol && next_->text == symbol;
  }

  bool Take(std::string_view symbol) {
    if (!At(symbol)) return false;
    ++next_;
    return true;
  }

  void Expect(std::string_view symbol) {
    if (!Take(symbol)) FailExpecting(Quote(symbol));
  }

  [[noreturn]] void FailExpecting(std::string_view wanted) const {
    const std::string found =
        next_->kind == TokenKind::kEnd ? "the end of the expression" : Quote(next_->text);
    throw CompileError{next_->offset, fmt::format("expected {}, found {}", wanted, found)};
  }

  Node Expression() {
    if (++nesting_ > kMaxNesting) {
      throw CompileError{next_->offset, fmt::format("the expression nests more than {} deep", kMaxNesting)};
    }
    Node node = Binary(kDisjunction);
    if (At("?")) {
      Wrap(node, NodeKind::kConditional, *next_++);
      Adopt(node, Binary(kDisjunction));
      Expect(":");
      Adopt(node, Expression());
    }
    --nesting_;
    return node;
  }

  Node Binary(int loosest) {
    Node node = Unary();
    for (Precedence level; (level = PrecedenceOf(*next_)) != kNotBinary && level >= loosest;) {
      const Token& token = *next_++;
      const NodeKind kind = level == kDisjunction   ? NodeKind::kOr
                            : level == kConjunction ? NodeKind::kAnd
                                                    : NodeKind::kCall;
      // Chains of && and || stay flat, so they may be of any length.
      if (kind == NodeKind::kCall || node.kind != kind) Wrap(node, kind, token);
      Adopt(node, Binary(level + 1));
    }
    return node;
  }

  bool AtNegativeInteger() const { return At("-") && next_[1].kind == TokenKind::kInteger; }

  Node Unary() {
    const Token* first = next_;
    while (At("!") || (At("-") && !AtNegativeInteger())) ++next_;
    const Token* last = next_;
    Node node = Member();
    while (last != first) Wrap(node, NodeKind::kCall, *--last);
    return node;
  }

  Node Member() {
    Node node = Primary();
    while (true) {
      if (Take(".")) {
        SelectionOrMethod(node);
      } else if (At("[")) {
        Wrap(node, NodeKind::kIndex, *next_++);
        node.optional_access = Take("?");
        Adopt(node, Expression());
        Expect("]");
      } else if (At("{") && (node.kind == NodeKind::kName || node.kind == NodeKind::kSelect)) {
        throw CompileError{next_->offset, "protobuf messages are not supported",
                           "write a map, such as {'a': 1}"};
      } else {
        return node;
      }
    }
  }

  void SelectionOrMethod(Node& node) {
    const bool optional = Take("?");
    if (next_->kind != TokenKind::kWord && next_->kind != TokenKind::kQuotedName)
      FailExpecting("a field name");
    const Token& name = *next_++;
    if (optional || name.kind == TokenKind::kQuotedName || !Take("(")) {
      Wrap(node, NodeKind::kSelect, name);
      node.optional_access = optional;
      return;
    }
    Wrap(node, NodeKind::kCall, name);
    node.method = true;
    Arguments(node);
  }

  void Arguments(Node& call) {
    if (!At(")")) {
      do {
        Adopt(call, Expression());
      } while (Take(","));
    }
    Expect(")");
    RecogniseMacro(call);
  }

  Node Primary() {
    if (At("[")) return Collection(NodeKind::kList, "]");
    if (At("{")) return Collection(NodeKind::kMap, "}");
    if (next_->kind == TokenKind::kInteger || AtNegativeInteger()) return Integer();
    if (next_->kind == TokenKind::kLiteral) {
      const Token& token = *next_++;
      return Literal(token, token.value);
    }
    if (!Take("(")) return Word();
    Node node = Expression();
    Expect(")");
    return node;
  }

  Node Integer() {
    const Token& first = *next_;
    const bool negative = Take("-");
    const Int128 magnitude = next_++->value.as_uint();
    const Int128 number = negative ? -magnitude : magnitude;
    if (number < INT64_MIN || number > INT64_MAX)
      throw CompileError{first.offset, "the number is out of range"};
    return Literal(first, Value::Int(static_cast<int64_t>(number)));
  }

  Node Word() {
    const bool global = Take(".");
    if (next_->kind != TokenKind::kWord) FailExpecting("a value");
    const Token& word = *next_++;
    if (word.text == "null") return Literal(word, Value());
    if (word.text == "true" || word.text == "false") return Literal(word, Value::Bool(word.text == "true"));
    if (std::ranges::count(kReservedWords, word.text) > 0) {
      throw CompileError{word.offset, Quote(word.text) + " is a reserved word"};
    }
    Node node = NodeAt(Take("(") ? NodeKind::kCall : NodeKind::kName, word);
    node.global = global;
    if (node.kind == NodeKind::kCall) Arguments(node);
    return node;
  }

  Node Collection(NodeKind kind, std::string_view closing) {
    Node node = NodeAt(kind, *next_++);
    while (!At(closing)) {
      const bool optional = Take("?");
      if (kind == NodeKind::kMap) {
        Adopt(node, Expression());
        Expect(":");
      }
      Adopt(node, Expression());
      node.children.back().optional_entry = optional;
      if (!Take(",")) break;
    }
    Expect(closing);
    return node;
  }

  const Token* next_;  // Never passes the kEnd token.
  int nesting_ = 0;
};

}  // namespace

Node Parse(std::string_view source, Arena& arena) {
  if (source.size() > kMaxSourceBytes) {
    throw CompileError{0, fmt::format("the expression is longer than {} bytes", kMaxSourceBytes)};
  }
  const std::vector<Token> tokens = Tokenize(source, arena);
  return Parser(tokens).Whole();
}

}  // namespace scalegate::cel
