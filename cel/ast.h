#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cel/type.h"
#include "cel/value.h"

namespace re2 {
class RE2;
}

namespace scalegate::cel {

// Thrown by the stages of compilation, and caught by Program::Compile.
struct CompileError {
  size_t offset;
  std::string message;
  std::string advice{};
};

// The comments list each node's children. A macro that binds a variable has its name in `name`.
enum class NodeKind : uint8_t {
  kLiteral,
  kName,  // The checker turns it into one of the next two, or into a literal type.
  kVariable,
  kLocal,
  kSelect,       // operand
  kHas,          // operand
  kIndex,        // operand, key
  kCall,         // arguments, a method's receiver first; operators are calls too
  kMatch,        // text; made by the checker from matches() with a literal pattern
  kList,         // elements
  kMap,          // key, value, key, value...
  kAnd,          // two or more operands
  kOr,           // two or more operands
  kConditional,  // condition, then, otherwise
  kAll,          // range, condition
  kExists,       // range, condition
  kExistsOne,    // range, condition
  kFilter,       // range, condition
  kTransform,    // range, condition if any, element: the macro map()
  kBind,         // value, body
  kOptMap,       // optional, body
  kOptFlatMap,   // optional, body
  kOrOptional,   // optional, alternative
  kOrValue,      // optional, alternative
};

struct Overload;

// What one turn of a loop costs when its variable is a string of at most `max_bytes`.
struct ShortTurn {
  uint64_t max_bytes;
  uint64_t cost;
};

// Views and pointers lead into the Program that holds the tree.
struct Node {
  NodeKind kind = NodeKind::kLiteral;
  uint32_t offset = 0;  // In the source.
  std::string_view name{};
  std::vector<Node> children{};
  Value value{};  // Of a literal.
  int height = 1;
  bool optional_access = false;  // a.?b or a[?b]
  bool optional_entry = false;   // This node is the x of [?x] or {?k: x}.
  bool method = false;           // a.f()
  bool global = false;           // .a

  // Set by the checker.
  Type type{};
  size_t slot = 0;                           // The variable or local that is read or bound.
  std::vector<const Overload*> overloads{};  // All that have this name, style and number of arguments.
  const re2::RE2* pattern = nullptr;
  std::vector<ShortTurn> short_turns{};  // Of a loop over the pieces of split(), shortest first.

  bool is_literal_string() const { return kind == NodeKind::kLiteral && value.is(Kind::kString); }
  void BecomeLeaf(NodeKind leaf_kind, const Value& leaf_value = {}) {
    kind = leaf_kind;
    value = leaf_value;
    children.clear();
  }
};

}  // namespace scalegate::cel
