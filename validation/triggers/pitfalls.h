#pragma once

#include "validation/triggers/catalog/trigger.h"

namespace scalegate::triggers {

// Warns of what KEDA runs, but not as its author is likely to have meant. It goes after the other checks, and
// says nothing of a value that they have reported.
void CheckPitfalls(Trigger& trigger);

// After SetAuthentication: warns of a pod identity that the scaler cannot use, if it has no other way to log
// in.
void CheckIdentityIsUsed(Trigger& trigger);

}  // namespace scalegate::triggers
