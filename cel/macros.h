#pragma once

#include <string_view>
#include <vector>

#include "cel/ast.h"

// Macros look like calls, but decide for themselves when and how often their arguments are evaluated.
namespace scalegate::cel {

// Turns a call into the macro's own kind of node, if it names one. Throws CompileError on a misuse.
void RecogniseMacro(Node& call);

std::vector<std::string_view> MacroNames();

}  // namespace scalegate::cel
