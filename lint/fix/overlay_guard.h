#pragma once

#include "lint/fix/fixer.h"

namespace scalegate::lint {

// Takes back each file's fixes unless every overlay in its repository, among the inputs or not, is shown to
// render as before apart from the fixed fields. A note names the file and the overlay.
void KeepOverlaysIntact(const Inputs& inputs, bool may_render, Fixes& fixes);

}  // namespace scalegate::lint
