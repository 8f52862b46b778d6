#pragma once

#include <optional>
#include <string_view>

#include "validation/triggers/grammars/grammar.h"

namespace scalegate::triggers {

// Nothing if the cron scaler's parser takes the expression: five fields, after an optional `TZ=zone`.
std::optional<Flaw> DiagnoseCron(std::string_view text);

// Nothing for a name that Go's time.LoadLocation finds.
std::optional<Flaw> DiagnoseTimeZone(std::string_view name);

}  // namespace scalegate::triggers
