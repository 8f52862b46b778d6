#pragma once

#include <span>

#include "cel/program.h"
#include "resources/finding.h"
#include "resources/kinds.h"

namespace scalegate::policy {

// Warns of each field of `object` or `oldObject` that the expression reads and none of `kinds` has.
void CheckFieldReads(const Field& expression, const cel::Program& program, std::span<const Kind> kinds,
                     Report& report);

}  // namespace scalegate::policy
