#pragma once

#include <cstddef>
#include <string_view>

#include "cel/ast.h"
#include "cel/value.h"

namespace scalegate::cel {

inline constexpr size_t kMaxSourceBytes = 32 * 1024;
// These two bound the stack of the parser and of every later stage.
inline constexpr int kMaxNesting = 64;  // Brackets, calls and conditionals inside one another.
inline constexpr int kMaxHeight = 200;  // Of the tree; each operator in a chain but && and || adds one.

// The tree, with macros recognised. It points into `source` and `arena`. Throws CompileError.
Node Parse(std::string_view source, Arena& arena);

}  // namespace scalegate::cel
