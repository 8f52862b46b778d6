#pragma once

#include <cstddef>

#include "policy/cel/ast.h"
#include "policy/cel/context.h"
#include "policy/cel/program.h"
#include "policy/cel/value.h"

namespace scalegate::cel {

// The value of a checked tree, or an error that knows its offset. `bindings` may be null if no variable is
// read.
Value Evaluate(const Node& root, size_t locals, Bindings* bindings, Context& context);

}  // namespace scalegate::cel
