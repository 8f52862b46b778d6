#pragma once

#include <string>

#include "cel/value.h"

namespace scalegate::cel {

// RFC 3339, in UTC.
std::string TimestampText(Int128 nanos_since_epoch);
// In seconds, such as "90.5s".
std::string DurationText(Int128 nanos);

}  // namespace scalegate::cel
