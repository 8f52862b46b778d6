#pragma once

#include "document/value.h"

namespace scalegate {

// The RFC 6902 operations that turn one object into the other. A missing parent is added whole, and a list
// that differs is replaced whole. Takes linear time if the members that both have are in the same order.
Array MakeJsonPatch(const Value& before, const Value& after);

}  // namespace scalegate
