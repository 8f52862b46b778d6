#pragma once

#include "resources/subject.h"

namespace scalegate::admission {

// Operators must be able to finish these, whatever state the object is in.
inline bool IsExempt(const Subject& subject) { return subject.IsBeingDeleted() || subject.IsManagedHpa(); }

}  // namespace scalegate::admission
