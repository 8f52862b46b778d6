#include "cel/constants.h"

#include <algorithm>

#include "base/time_zones/time_zones.h"
#include "cel/evaluator.h"
#include "cel/functions/patterns.h"
#include "cel/library.h"

namespace scalegate::cel {

void Constants::Precompute(Node& node) {
  const bool call = node.kind == NodeKind::kCall && !node.overloads.empty();
  // Such as duration('5m'). A chain of other calls could grow its result without paying for it.
  const bool small_call = call && node.children.size() == 1 && node.type.bounds().weight == 1;
  if (small_call || node.kind == NodeKind::kList || node.kind == NodeKind::kMap) {
    Fold(node);
  } else if (call && node.children.size() == 2 && node.children[1].is_literal_string()) {
    CheckLiteralArgument(node);
  }
}

void Constants::Refuse(const Node& node, std::string_view fault, std::string_view advice) const {
  if (options_.check_literals && !fault.empty())
    throw CompileError{node.offset, std::string(fault), std::string(advice)};
}

void Constants::CheckLiteralArgument(Node& call) {
  const Node& literal = call.children[1];
  if (std::ranges::any_of(call.overloads, &Overload::takes_zone) && !UtcOffset(literal.value.text(), 0)) {
    Refuse(literal, "unknown time zone", "write a name such as Europe/Paris, or an offset such as +02:00");
  }
  if (call.name != "matches") return;

  const Pattern pattern = CompilePattern(literal.value.text(), kMaxLiteralInstructions - instructions_);
  if (options_.compile_cost != nullptr) *options_.compile_cost += pattern.cost;
  if (!pattern.program) return Refuse(literal, pattern.fault, pattern.advice);
  instructions_ += Instructions(*pattern.program);
  patterns_.push_back(pattern.program);
  call.kind = NodeKind::kMatch;
  call.pattern = pattern.program.get();
  call.children.pop_back();
}

void Constants::Fold(Node& node) {
  if (!std::ranges::all_of(node.children, [](const Node& child) { return child.kind == NodeKind::kLiteral; }))
    return;
  Context context(arena_, kUnbounded);
  const Value value = Evaluate(node, 0, nullptr, context);
  if (value.is(Kind::kError)) return Refuse(node, value.text());
  node.BecomeLeaf(NodeKind::kLiteral, value);
}

}  // namespace scalegate::cel
