#pragma once

#include "resources/finding.h"

namespace scalegate {

// What an edit means. It must name a field that exists, unless it sets one.
void ApplyEdit(const Edit& edit, Value& object);

// Whether that value under that key, or anything inside it, switches a protection off, as `unsafeSsl: true`
// or `tls: disable` does. It errs towards yes.
bool WeakensSecurity(std::string_view key, const Value& value);

}  // namespace scalegate
