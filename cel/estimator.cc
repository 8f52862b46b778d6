#include "cel/estimator.h"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "cel/cost.h"
#include "cel/functions/patterns.h"
#include "cel/library.h"

namespace scalegate::cel {
namespace {

// A list's bounds also cover the text inside it, which is not its own.
uint64_t OwnTextBytes(const Type& type) { return MayAccept(kString | kBytes, type) ? type.max_bytes() : 0; }

uint64_t CallCost(const Node& call) {
  std::vector<Type> types;
  for (const Node& child : call.children) types.push_back(child.type);
  uint64_t most = 0;
  for (const Overload* overload : call.overloads) {
    if (!overload->MayAccept(types)) continue;
    TextSizes bytes{};
    for (size_t index = 0; index < types.size(); ++index) {
      if ((overload->parameters[index] & (kString | kBytes)) != 0) bytes[index] = OwnTextBytes(types[index]);
    }
    const Type result = overload->result(types);
    // No function builds what it calls dyn.
    const uint64_t building =
        result.is(Kind::kDyn) ? 0 : Sum(TextCost(OwnTextBytes(result)), result.max_items());
    most = std::max(most, Sum(overload->price(bytes), overload->work ? overload->work(types) : 0, building));
  }
  return most;
}

uint64_t AccessCost(const Node& node) {
  const Type& operand = node.children[0].type;
  const Type container = operand.is(Kind::kOptional) ? operand.element() : operand;
  if (!MayAccept(kMap, container)) return 0;
  const uint64_t key_bytes =
      node.kind == NodeKind::kIndex ? OwnTextBytes(node.children[1].type) : node.name.size();
  return LookupCost(container.max_items(), key_bytes);
}

// Each key is looked up among those before it.
uint64_t MapCost(const Node& map) {
  uint64_t cost = map.children.size();
  for (size_t index = 0; index < map.children.size(); index += 2) {
    cost = Sum(cost, LookupCost(index / 2, OwnTextBytes(map.children[index].type)));
  }
  return cost;
}

// The pieces of one text may be many or long, but not both: only size / (n + 1) of them can be longer than n.
uint64_t TurnsCost(const Node& loop, uint64_t dearest_turn) {
  const Type& range = loop.children[0].type;
  uint64_t turns = range.max_items();
  uint64_t cost = 0;
  for (const ShortTurn& turn : loop.short_turns) {
    cost = Sum(cost, Product(turns, turn.cost));
    turns = Per(turn.max_bytes + 1, range.element().max_bytes());
  }
  return std::min(Sum(cost, Product(turns, dearest_turn)), Product(range.max_items(), dearest_turn));
}

// What a node costs beyond its own step, given what each of its children costs.
uint64_t Combine(const Node& node, std::span<const uint64_t> children) {
  const uint64_t first = children.empty() ? 0 : children[0];
  uint64_t rest = 0;
  for (size_t index = 1; index < children.size(); ++index) rest = Sum(rest, children[index]);

  switch (node.kind) {
    case NodeKind::kSelect:
    case NodeKind::kHas:
    case NodeKind::kIndex:
      return Sum(first, rest, AccessCost(node));
    case NodeKind::kCall:
      return Sum(first, rest, CallCost(node));
    case NodeKind::kMatch:
      return Sum(first, MatchCost(OwnTextBytes(node.children[0].type), Instructions(*node.pattern)));
    case NodeKind::kList:
      return Sum(first, rest, children.size());
    case NodeKind::kMap:
      return Sum(first, rest, MapCost(node));
    case NodeKind::kConditional:
      return Sum(first, std::max(children[1], children[2]));
    case NodeKind::kAll:
    case NodeKind::kExists:
    case NodeKind::kExistsOne:
      return Sum(first, TurnsCost(node, rest));
    case NodeKind::kFilter:
    case NodeKind::kTransform:
      return Sum(first, TurnsCost(node, rest), node.children[0].type.max_items());
    default:
      return Sum(first, rest);
  }
}

}  // namespace

uint64_t Estimate(const Node& node, uint64_t limit) {
  std::vector<uint64_t> children;
  for (const Node& child : node.children) children.push_back(Estimate(child, limit));
  const uint64_t cost = Sum(1, Combine(node, children));
  if (cost > limit) {
    throw CompileError{node.offset,
                       fmt::format("the estimated cost of {} is over the limit of {}", cost, limit),
                       "nest fewer loops, or compute a repeated part once with cel.bind()"};
  }
  return cost;
}

bool GivesPieces(const Node& list) {
  if (list.kind == NodeKind::kFilter) return GivesPieces(list.children[0]);
  if (list.kind != NodeKind::kTransform) return list.kind == NodeKind::kCall && list.name == "split";
  // As in `.map(piece, piece.trim())`.
  const Node* result = &list.children.back();
  while (result->kind == NodeKind::kCall && result->overloads.size() == 1 &&
         result->overloads[0]->result == ReturnsSameLength) {
    result = result->children.data();
  }
  return result->kind == NodeKind::kLocal && result->slot == list.slot && GivesPieces(list.children[0]);
}

uint64_t EstimateTurn(const Node& loop) {
  uint64_t cost = 0;
  for (const Node& part : std::span(loop.children).subspan(1)) cost = Sum(cost, Estimate(part, kUnbounded));
  return cost;
}

}  // namespace scalegate::cel
