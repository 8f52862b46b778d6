#pragma once

#include "resources/finding.h"

namespace scalegate::triggers {

// It belongs to kTriggerRules. The rules for Functions report it too.
extern const Rule kLiteralPassword;

}  // namespace scalegate::triggers
