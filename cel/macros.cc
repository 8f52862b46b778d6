#include "cel/macros.h"

#include <utility>

#include <fmt/core.h>

namespace scalegate::cel {
namespace {

struct Macro {
  std::string_view name;
  NodeKind kind;
  std::string_view example;
};

constexpr Macro kMethodMacros[] = {
    {"all", NodeKind::kAll, "list.all(x, x > 0)"},
    {"exists", NodeKind::kExists, "list.exists(x, x > 0)"},
    {"exists_one", NodeKind::kExistsOne, "list.exists_one(x, x > 0)"},
    {"filter", NodeKind::kFilter, "list.filter(x, x > 0)"},
    {"map", NodeKind::kTransform, "list.map(x, x * 2) or list.map(x, x > 0, x * 2)"},
    {"bind", NodeKind::kBind, "cel.bind(x, a + b, x * x)"},
    {"optMap", NodeKind::kOptMap, "a.?b.optMap(x, x * 2)"},
    {"optFlatMap", NodeKind::kOptFlatMap, "a.?b.optFlatMap(x, x.?c)"},
    {"or", NodeKind::kOrOptional, "a.?b.or(a.?c)"},
    {"orValue", NodeKind::kOrValue, "a.?b.orValue(0)"},
};

void RecogniseHas(Node& call) {
  if (call.children.size() != 1 || call.children[0].kind != NodeKind::kSelect ||
      call.children[0].optional_access) {
    throw CompileError{call.offset, "has() takes a field, as in has(a.b)", "for a key, write 'b' in a"};
  }
  Node selection = std::move(call.children[0]);
  selection.kind = NodeKind::kHas;
  call = std::move(selection);
}

bool Binds(NodeKind kind) { return kind != NodeKind::kOrOptional && kind != NodeKind::kOrValue; }

bool IsWellFormed(NodeKind kind, const std::vector<Node>& children) {
  if (!Binds(kind)) return children.size() == 2;
  if (children.size() < 3 || children[1].kind != NodeKind::kName || children[1].global) return false;
  if (kind == NodeKind::kBind) {
    return children.size() == 4 && children[0].kind == NodeKind::kName && children[0].name == "cel";
  }
  return children.size() <= (kind == NodeKind::kTransform ? 4 : 3);
}

}  // namespace

void RecogniseMacro(Node& call) {
  if (!call.method) {
    if (call.name == "has") RecogniseHas(call);
    return;
  }
  for (const Macro& macro : kMethodMacros) {
    if (macro.name != call.name) continue;
    if (!IsWellFormed(macro.kind, call.children)) {
      throw CompileError{call.offset, fmt::format("{}() is written as in {}", macro.name, macro.example)};
    }
    call.kind = macro.kind;
    if (Binds(macro.kind)) {
      call.name = call.children[1].name;
      call.children.erase(call.children.begin() + (macro.kind == NodeKind::kBind ? 0 : 1),
                          call.children.begin() + 2);
    }
    return;
  }
}

std::vector<std::string_view> MacroNames() {
  std::vector<std::string_view> names = {"has"};
  for (const Macro& macro : kMethodMacros) names.push_back(macro.name);
  return names;
}

}  // namespace scalegate::cel
