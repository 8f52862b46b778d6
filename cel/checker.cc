#include "cel/checker.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/wording.h"
#include "cel/constants.h"
#include "cel/estimator.h"
#include "cel/library.h"
#include "cel/macros.h"
#include "cel/scope.h"

namespace scalegate::cel {
namespace {

Type TypeOfLiteral(const Value& value) {
  if (value.is(Kind::kString)) return Type::String(value.size());
  return value.is(Kind::kBytes) ? Type::Bytes(value.size()) : Type::Scalar(value.kind());
}

class Checker {
 public:
  Checker(std::span<const Variable> variables, const Options& options, Arena& arena)
      : scope_(variables), options_(options), arena_(arena), constants_(arena, options) {}

  Resources Run(Node& root) && {
    Visit(root);
    if (options_.result != Kind::kDyn) {
      Require(root, SetOf(options_.result),
              fmt::format("a result of type {}", ShortKindName(options_.result)));
    }
    return {scope_.most_locals(), constants_.TakePatterns()};
  }

 private:
  // Returns only when types are not checked; the node then has the type of what evaluation can still give.
  void Refuse(const Node& node, std::string message, std::string advice = {}) const {
    if (options_.check_types) throw CompileError{node.offset, std::move(message), std::move(advice)};
  }

  void RefuseUnknown(const Node& node, std::string_view what, std::string_view name,
                     std::span<const std::string_view> known) const {
    Refuse(node, fmt::format("unknown {} {}", what, Quote(name)),
           known.empty() ? "" : SuggestChoice(name, known));
  }

  void Require(const Node& node, KindSet kinds, std::string_view wanted) const {
    if (!MayAccept(kinds, node.type))
      Refuse(node, fmt::format("expected {}, found {}", wanted, node.type.ToString()));
  }

  const Type& VisitAs(Node& node, KindSet kinds, std::string_view wanted) {
    Visit(node);
    Require(node, kinds, wanted);
    return node.type;
  }
  void VisitCondition(Node& node) { VisitAs(node, kBool, "a bool"); }
  Type VisitOptional(Node& node) { return VisitAs(node, kOptional, "an optional, such as a.?b").element(); }

  Type JoinAlternatives(const Node& node, const Type& a, const Type& b) const {
    if (!Comparable(a, b)) {
      Refuse(node, fmt::format("the alternatives differ in type: {} and {}", a.ToString(), b.ToString()));
    }
    return Join(a, b);
  }

  // May be repeated with other types for the locals.
  const Type& Visit(Node& node) {
    node.type = TypeOf(node);
    constants_.Precompute(node);
    return node.type;
  }

  Type TypeOf(Node& node) {
    std::vector<Node>& children = node.children;
    switch (node.kind) {
      case NodeKind::kName:
        return Name(node);
      case NodeKind::kSelect:
        if (const std::optional<Type> type = scope_.Resolve(node)) return *type;
        return Access(node);
      case NodeKind::kHas:
        Access(node);
        return Type::Bool();
      case NodeKind::kIndex:
        return Access(node);
      case NodeKind::kCall:
        return Call(node);
      case NodeKind::kList:
      case NodeKind::kMap:
        return Collection(node);
      case NodeKind::kAnd:
      case NodeKind::kOr:
        for (Node& child : children) VisitCondition(child);
        return Type::Bool();
      case NodeKind::kConditional:
        VisitCondition(children[0]);
        Visit(children[1]);
        return JoinAlternatives(node, children[1].type, Visit(children[2]));
      case NodeKind::kAll:
      case NodeKind::kExists:
      case NodeKind::kExistsOne:
      case NodeKind::kFilter:
      case NodeKind::kTransform:
        return Loop(node);
      case NodeKind::kBind:
        return VisitBody(node, Visit(children[0]));
      case NodeKind::kOptMap:
        return Type::Optional(VisitBody(node, VisitOptional(children[0])));
      case NodeKind::kOptFlatMap:
        VisitBody(node, VisitOptional(children[0]));
        Require(children[1], kOptional, "an optional");
        return Type::Optional(children[1].type.element());
      case NodeKind::kOrOptional: {
        const Type content = VisitOptional(children[0]);
        return Type::Optional(JoinAlternatives(node, content, VisitOptional(children[1])));
      }
      case NodeKind::kOrValue: {
        const Type content = VisitOptional(children[0]);
        return JoinAlternatives(node, content, Visit(children[1]));
      }
      case NodeKind::kLiteral:
        return node.type.is_never() ? TypeOfLiteral(node.value) : node.type;
      case NodeKind::kVariable:
        return node.type;
      case NodeKind::kLocal:
        return scope_.TypeOfLocal(node.slot);
      case NodeKind::kMatch:
        Visit(children[0]);
        return Type::Bool();
    }
    __builtin_unreachable();
  }

  Type Name(Node& node) {
    if (const std::optional<Type> type = scope_.Resolve(node)) return *type;
    RefuseUnknown(node, "variable", node.name, scope_.Names());
    return {};
  }

  // a.b, a[b] and their optional forms. Access to an optional is access to its content, and is optional too.
  Type Access(Node& node) {
    const Type& operand = Visit(node.children[0]);
    const bool optional = operand.is(Kind::kOptional);
    const Type container = optional ? operand.element() : operand;
    const Type part = node.kind == NodeKind::kIndex ? Element(node.children[1], container)
                                                    : Member(node, node.name, container);
    return optional || node.optional_access ? Type::Optional(part) : part;
  }

  Type Member(const Node& node, std::string_view name, const Type& container) const {
    if (!container.is(Kind::kObject)) {
      if (MayAccept(kMap, container) && MayAccept(kString, container.key())) return container.element();
      Refuse(node, fmt::format("{} has no field {}", container.ToString(), Quote(name)));
      return {};
    }
    if (const Type* type = container.FindField(name)) return *type;
    std::vector<std::string_view> names;
    for (const Field& field : container.fields()) names.push_back(field.name);
    RefuseUnknown(node, "field", name, names);
    return {};
  }

  Type Element(Node& key, const Type& container) {
    Visit(key);
    if (container.is(Kind::kObject) && key.is_literal_string())
      return Member(key, key.value.text(), container);
    if (container.is(Kind::kList)) {
      Require(key, kInt | kUint, "an int as the index of a list");
    } else if (!MayAccept(kMap, container) || !Comparable(key.type, container.key())) {
      Refuse(key, fmt::format("{} cannot be indexed by {}", container.ToString(), key.type.ToString()));
    }
    return container.element();
  }

  Type Collection(Node& node) {
    const bool map = node.kind == NodeKind::kMap;
    Type key;
    Type element;
    for (size_t index = 0; index < node.children.size(); ++index) {
      Node& child = node.children[index];
      if (map && index % 2 == 0) {
        key = Join(key, VisitAs(child, kMapKey, "a string, int, uint or bool as a key"));
      } else {
        element = Join(element, child.optional_entry ? VisitOptional(child) : Visit(child));
      }
    }
    return map ? Type::Map(key, element, node.children.size() / 2)
               : Type::List(element, node.children.size());
  }

  // Visits all children but the first, with the macro's variable in scope. Returns the type of the last.
  Type VisitBody(Node& node, const Type& variable) {
    node.slot = scope_.Push(node.name, variable);
    for (Node& child : std::span(node.children).subspan(1)) Visit(child);
    scope_.Pop();
    return node.children.back().type;
  }

  // Prices a loop over split() for short pieces too. Loops inside such a trial have none of their own, or the
  // work would be exponential.
  void TryShortTurns(Node& loop) {
    loop.short_turns.clear();
    const Node& range = loop.children[0];
    if (trying_short_turn_ || !GivesPieces(range)) return;
    trying_short_turn_ = true;
    for (const uint64_t bytes : {15, 255}) {
      if (bytes >= range.type.element().max_bytes()) break;
      VisitBody(loop, Type::String(bytes));
      loop.short_turns.push_back({bytes, EstimateTurn(loop)});
    }
    trying_short_turn_ = false;
  }

  Type Loop(Node& node) {
    const Type& range = VisitAs(node.children[0], kList | kMap, "a list or a map");
    const Type variable = range.is(Kind::kList) ? range.element() : range.key();
    TryShortTurns(node);
    const Type body = VisitBody(node, variable);
    if (node.kind != NodeKind::kTransform || node.children.size() == 3)
      Require(node.children[1], kBool, "a bool");
    if (node.kind == NodeKind::kTransform) return Type::List(body, range.max_items());
    return node.kind == NodeKind::kFilter ? Type::List(variable, range.max_items()) : Type::Bool();
  }

  // optional.of(x) is parsed as a method of `optional`.
  void ResolveNamespace(Node& call) {
    const std::optional<std::string> prefix =
        call.method ? scope_.DottedName(call.children[0]) : std::nullopt;
    if (prefix != "optional" && prefix != "strings") return;
    call.name = arena_.Copy(fmt::format("{}.{}", *prefix, call.name));
    call.method = false;
    call.children.erase(call.children.begin());
  }

  Type Call(Node& call) {
    ResolveNamespace(call);
    std::vector<Type> types;
    for (Node& child : call.children) types.push_back(Visit(child));
    call.overloads =
        FindOverloads(call.name, call.method ? Overload::kMethod : Overload::kFunction, types.size());

    const auto is_senseless = [&](const Overload* overload) {
      return overload->MayAccept(types) && overload->makes_sense && !overload->makes_sense(types);
    };
    Type result;
    bool makes_sense = false;
    for (const Overload* overload : call.overloads) {
      if (!overload->MayAccept(types)) continue;
      result = Join(result, overload->result(types));
      makes_sense = makes_sense || !is_senseless(overload);
    }
    if (makes_sense) {
      std::erase_if(call.overloads, is_senseless);
    } else {
      RefuseCall(call, types);
    }
    return result;
  }

  void RefuseCall(const Node& call, Types types) const {
    std::vector<std::string_view> names = FunctionNames();
    for (const std::string_view macro : MacroNames()) names.push_back(macro);
    if (std::ranges::count(names, call.name) == 0) {
      const std::optional<std::string_view> nearest = NearestMatch(call.name, names);
      return Refuse(call, "unknown function " + Quote(call.name),
                    nearest ? SuggestChoice(call.name, names) : "");
    }
    if (call.overloads.empty() && !FindOverloads(call.name, Overload::kEitherStyle, types.size()).empty()) {
      return Refuse(call, call.method ? fmt::format("write {0}(x), not x.{0}()", call.name)
                                      : fmt::format("write x.{0}(), not {0}(x)", call.name));
    }
    std::vector<std::string> type_names;
    for (const Type& type : types) type_names.push_back(type.ToString());
    Refuse(call, NoOverloadMessage(call.name, type_names));
  }

  Scope scope_;
  const Options& options_;
  Arena& arena_;
  Constants constants_;
  bool trying_short_turn_ = false;
};

}  // namespace

Resources Check(Node& root, std::span<const Variable> variables, const Options& options, Arena& arena) {
  return Checker(variables, options, arena).Run(root);
}

}  // namespace scalegate::cel
