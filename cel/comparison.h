#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include "cel/context.h"
#include "cel/type.h"
#include "cel/value.h"

namespace scalegate::cel {

// Empty if the two kinds have no order between them. Numbers of all three kinds compare by value.
std::optional<std::partial_ordering> Order(const Value& a, const Value& b);

// False if either has parts.
bool ScalarsEqual(const Value& a, const Value& b);

// A bool, or an error if the budget runs out or the values are too deep.
Value Equal(const Value& a, const Value& b, Context& context, int depth = 0);
// The most that Equal charges.
uint64_t EqualCost(const Type& a, const Type& b);

}  // namespace scalegate::cel
