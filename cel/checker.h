#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "cel/ast.h"
#include "cel/program.h"
#include "cel/value.h"

namespace scalegate::cel {

// What a checked tree needs beside it.
struct Resources {
  size_t locals = 0;  // The most that are in scope at once.
  std::vector<std::shared_ptr<const re2::RE2>> patterns;
};

// Resolves the tree's names, gives each node a type with bounds, and computes constants into `arena`.
// Throws CompileError.
Resources Check(Node& root, std::span<const Variable> variables, const Options& options, Arena& arena);

}  // namespace scalegate::cel
