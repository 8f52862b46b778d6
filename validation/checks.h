#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "resources/finding.h"

// Checks that many rules are made of. An absent field passes, as does one of the wrong type, which the schema
// rules report. Each returns whether the field passed.
namespace scalegate::validation {

bool CheckRange(const Rule& rule, const Field& field, int64_t min, int64_t max, Report& report);

// An empty string is absent. `what` completes "is not …", as in "a deployer".
bool CheckChoice(const Rule& rule, const Field& field, std::string_view what,
                 std::initializer_list<std::string_view> choices, Report& report);

// Reports `"<value>" <fault>`. Only for a value that cannot be a credential.
Finding& ReportValue(const Rule& rule, const Field& field, std::string_view fault, std::string fix,
                     Report& report);

}  // namespace scalegate::validation
