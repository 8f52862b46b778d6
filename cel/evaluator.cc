#include "cel/evaluator.h"

#include <array>
#include <cmath>
#include <optional>
#include <span>

#include <fmt/core.h>

#include "base/wording.h"
#include "cel/functions/patterns.h"
#include "cel/library.h"

namespace scalegate::cel {
namespace {

bool IsError(const Value& value) { return value.is(Kind::kError); }

Value CausedBy(const Value& operand, Value error) {
  if (operand.is(Kind::kNull)) error.set_cause(Cause::kNullOperand);
  return error;
}

// A loop over a map sees its keys.
Value ItemAt(const Value& range, size_t index) {
  return range.is(Kind::kList) ? range.At(index) : range.EntryAt(index).key;
}

// The element that a whole number of any kind names.
std::optional<Value> FindElement(const Value& list, const Value& index) {
  const double position = index.is(Kind::kDouble) ? index.as_double() : static_cast<double>(index.as_int());
  if (position >= 0 && position < static_cast<double>(list.size()) && position == std::floor(position)) {
    return list.At(static_cast<size_t>(position));
  }
  return std::nullopt;
}

// Only text from the expression is quoted, since data may be secret.
std::string DescribeKey(const Node& access) {
  if (access.kind != NodeKind::kIndex) return Quote(access.name);
  const Node& key = access.children[1];
  return key.kind == NodeKind::kLiteral && key.value.is(Kind::kString) ? Quote(key.value.text())
                                                                       : "for this index";
}

class Evaluator {
 public:
  Evaluator(size_t locals, Bindings* bindings, Context& context)
      : bindings_(bindings), context_(context), locals_(context.arena().Allocate<Value>(locals)) {}

  Value Visit(const Node& node) {
    Value value = context_.Charge(1) ? Dispatch(node) : OverBudget();
    if (IsError(value)) value.LocateError(node.offset);
    return value;
  }

 private:
  Value Dispatch(const Node& node) {
    switch (node.kind) {
      case NodeKind::kLiteral:
        return node.value;
      case NodeKind::kName:
        return Value::Error("unknown variable");
      case NodeKind::kVariable:
        return bindings_->Resolve(node.slot);
      case NodeKind::kLocal:
        return locals_[node.slot];
      case NodeKind::kSelect:
      case NodeKind::kHas:
      case NodeKind::kIndex:
        return Access(node);
      case NodeKind::kCall:
        return Call(node);
      case NodeKind::kMatch: {
        const Value text = VisitAs(node.children[0], kString, "a string");
        return IsError(text) ? text : Match(text.text(), *node.pattern, context_);
      }
      case NodeKind::kList:
        return List(node);
      case NodeKind::kMap:
        return Map(node);
      case NodeKind::kAnd:
      case NodeKind::kOr:
        return Decide(node.kind == NodeKind::kOr, node.children.size(),
                      [&](size_t index) { return VisitCondition(node.children[index]); });
      case NodeKind::kConditional: {
        const Value condition = VisitCondition(node.children[0]);
        return IsError(condition) ? condition : Visit(node.children[condition.as_bool() ? 1 : 2]);
      }
      case NodeKind::kAll:
      case NodeKind::kExists:
      case NodeKind::kExistsOne:
      case NodeKind::kFilter:
      case NodeKind::kTransform:
        return Loop(node);
      case NodeKind::kBind:
        // An error is bound like any value, so it counts only if the body reads it.
        locals_[node.slot] = Visit(node.children[0]);
        return Visit(node.children[1]);
      case NodeKind::kOptMap:
      case NodeKind::kOptFlatMap:
      case NodeKind::kOrOptional:
      case NodeKind::kOrValue:
        return OptionalMacro(node);
    }
    __builtin_unreachable();
  }

  // A value of one of `kinds`, or an error.
  Value VisitAs(const Node& node, KindSet kinds, std::string_view wanted) {
    const Value value = Visit(node);
    if (Accepts(kinds, value) || IsError(value)) return value;
    Value error = context_.Error("a value has the wrong type", [&] {
      return fmt::format("expected {}, found {}", wanted, ShortKindName(value.kind()));
    });
    error.LocateError(node.offset);
    return CausedBy(value, error);
  }
  Value VisitCondition(const Node& node) { return VisitAs(node, kBool, "a bool"); }
  Value VisitOptional(const Node& node) { return VisitAs(node, kOptional, "an optional"); }

  Value Some(const Value& value) {
    return IsError(value) ? value : Value::Optional(context_.arena().Copy(value));
  }

  // &&, ||, all and exists: one `decisive` operand settles the matter, whatever errors the others give.
  template <typename Operand>
  Value Decide(bool decisive, size_t count, Operand operand) {
    Value result = Value::Bool(!decisive);
    for (size_t index = 0; index < count; ++index) {
      const Value value = operand(index);
      if (IsError(value) ? context_.exhausted() : value.as_bool() == decisive) return value;
      if (!IsError(result)) result = value;
    }
    return result;
  }

  Value Access(const Node& node) {
    Value container = Visit(node.children[0]);
    if (IsError(container)) return container;
    const Value key = node.kind == NodeKind::kIndex ? Visit(node.children[1]) : Value::String(node.name);
    if (IsError(key)) return key;

    const bool asks_presence = node.kind == NodeKind::kHas;
    const bool optional = node.optional_access || container.is(Kind::kOptional);
    const Value absent = asks_presence ? Value::Bool(false) : Value::None();
    if (container.is(Kind::kOptional)) {
      if (!container.content()) return absent;
      container = *container.content();
    }

    std::optional<Value> part;
    if (container.is(Kind::kMap)) {
      if (!context_.Charge(LookupCost(container.size(), TextBytes(key)))) return OverBudget();
      part = container.Find(key);
    } else if (container.is(Kind::kList) && IsNumber(key.kind())) {
      part = FindElement(container, key);
    } else if (!container.is(Kind::kNull) || !(asks_presence || node.optional_access)) {
      return Missing(node, container);
    }

    if (!part) return asks_presence || optional ? absent : Missing(node, container);
    if (asks_presence) return Value::Bool(true);
    return optional ? Some(*part) : *part;
  }

  Value Missing(const Node& access, const Value& container) {
    if (container.is(Kind::kList) && access.kind == NodeKind::kIndex) {
      return Value::Error("the list has no such index");
    }
    return CausedBy(container, context_.Error("no such key", [&] {
      const std::string message = "no such key " + DescribeKey(access);
      return container.is(Kind::kMap) ? message
                                      : fmt::format("{} in {}", message, ShortKindName(container.kind()));
    }));
  }

  Value Call(const Node& call) {
    if (call.overloads.empty()) return Value::Error("unknown function");
    std::array<Value, kMaxArguments> values;
    TextSizes bytes{};
    const Arguments arguments(values.data(), call.children.size());
    for (size_t index = 0; index < arguments.size(); ++index) {
      values[index] = Visit(call.children[index]);
      if (IsError(values[index])) return values[index];
      bytes[index] = TextBytes(values[index]);
    }
    for (const Overload* overload : call.overloads) {
      if (!overload->Accepts(arguments)) continue;
      return context_.Charge(overload->price(bytes)) ? overload->function(arguments, context_) : OverBudget();
    }
    return NoOverload(call.name, arguments, context_);
  }

  // An element of a list or a value of a map; empty if it is marked optional and is absent.
  std::optional<Value> VisitEntry(const Node& node) {
    if (!node.optional_entry) return Visit(node);
    const Value optional = VisitOptional(node);
    if (IsError(optional)) return optional;
    return optional.content() ? std::optional(*optional.content()) : std::nullopt;
  }

  Value List(const Node& node) {
    if (!context_.Charge(node.children.size())) return OverBudget();
    const std::span<Value> elements = context_.arena().Allocate<Value>(node.children.size());
    size_t count = 0;
    for (const Node& child : node.children) {
      const std::optional<Value> element = VisitEntry(child);
      if (!element) continue;
      if (IsError(*element)) return *element;
      elements[count++] = *element;
    }
    return Value::List(elements.first(count));
  }

  Value Map(const Node& node) {
    if (!context_.Charge(node.children.size())) return OverBudget();
    const std::span<Entry> entries = context_.arena().Allocate<Entry>(node.children.size() / 2);
    size_t count = 0;
    for (size_t index = 0; index < node.children.size(); index += 2) {
      const Value key = VisitAs(node.children[index], kMapKey, "a string, int, uint or bool as a key");
      if (IsError(key)) return key;
      const std::optional<Value> value = VisitEntry(node.children[index + 1]);
      if (!value) continue;
      if (IsError(*value)) return *value;
      if (!context_.Charge(LookupCost(count, TextBytes(key)))) return OverBudget();
      if (Value::Map(entries.first(count)).Find(key)) return Value::Error("the map repeats a key");
      entries[count++] = {key, *value};
    }
    return Value::Map(entries.first(count));
  }

  Value Loop(const Node& node) {
    const Value range = VisitAs(node.children[0], kList | kMap, "a list or a map");
    if (IsError(range)) return range;
    if (node.kind == NodeKind::kFilter || node.kind == NodeKind::kTransform) return Collect(node, range);

    const auto test = [&](size_t index) {
      locals_[node.slot] = ItemAt(range, index);
      return VisitCondition(node.children[1]);
    };
    if (node.kind != NodeKind::kExistsOne) return Decide(node.kind == NodeKind::kExists, range.size(), test);
    size_t count = 0;
    for (size_t index = 0; index < range.size(); ++index) {
      const Value holds = test(index);
      if (IsError(holds)) return holds;
      count += holds.as_bool() ? 1 : 0;
    }
    return Value::Bool(count == 1);
  }

  Value Collect(const Node& node, const Value& range) {
    if (!context_.Charge(range.size())) return OverBudget();
    const bool transforms = node.kind == NodeKind::kTransform;
    const bool filters = !transforms || node.children.size() == 3;
    const std::span<Value> elements = context_.arena().Allocate<Value>(range.size());
    size_t count = 0;
    for (size_t index = 0; index < range.size(); ++index) {
      locals_[node.slot] = ItemAt(range, index);
      const Value wanted = filters ? VisitCondition(node.children[1]) : Value::Bool(true);
      if (IsError(wanted)) return wanted;
      if (!wanted.as_bool()) continue;
      const Value element = transforms ? Visit(node.children.back()) : locals_[node.slot];
      if (IsError(element)) return element;
      elements[count++] = element;
    }
    return Value::List(elements.first(count));
  }

  Value OptionalMacro(const Node& node) {
    const Value optional = VisitOptional(node.children[0]);
    if (IsError(optional)) return optional;
    const Value* content = optional.content();
    const Node& argument = node.children[1];
    if (node.kind == NodeKind::kOrValue) return content ? *content : Visit(argument);
    if (node.kind == NodeKind::kOrOptional) return content ? optional : VisitOptional(argument);
    if (!content) return optional;
    locals_[node.slot] = *content;
    return node.kind == NodeKind::kOptMap ? Some(Visit(argument)) : VisitOptional(argument);
  }

  Bindings* bindings_;
  Context& context_;
  std::span<Value> locals_;
};

}  // namespace

Value Evaluate(const Node& root, size_t locals, Bindings* bindings, Context& context) {
  return Evaluator(locals, bindings, context).Visit(root);
}

}  // namespace scalegate::cel
