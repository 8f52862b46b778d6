#pragma once

#include <cstdint>

#include "cel/ast.h"

namespace scalegate::cel {

// The most that evaluating a checked tree can cost. Throws CompileError at the first and smallest part that
// could cost more than `limit`.
uint64_t Estimate(const Node& node, uint64_t limit);

// The most that one turn of a loop can cost, with its body typed as it now is.
uint64_t EstimateTurn(const Node& loop);

// Whether a checked list holds pieces of one text, which are together no longer than one of them may be.
bool GivesPieces(const Node& list);

}  // namespace scalegate::cel
