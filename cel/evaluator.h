#pragma once

#include <cstddef>

#include "cel/ast.h"
#include "cel/context.h"
#include "cel/program.h"
#include "cel/value.h"

namespace scalegate::cel {

// The value of a checked tree, or an error that knows its offset. `bindings` may be null if no variable is
// read.
Value Evaluate(const Node& root, size_t locals, Bindings* bindings, Context& context);

}  // namespace scalegate::cel
