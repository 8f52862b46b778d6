#pragma once

#include <cstddef>
#include <vector>

#include "cel/ast.h"
#include "cel/program.h"

namespace scalegate::cel {

// The fields that a checked tree selects from a variable, also through the variables of its macros.
std::vector<FieldRead> FindFieldReads(const Node& root, size_t variable);

}  // namespace scalegate::cel
