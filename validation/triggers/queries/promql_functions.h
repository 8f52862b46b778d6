#pragma once

#include <optional>
#include <string_view>

namespace scalegate::triggers {

// The function of PromQL or LogQL that a lower-case name is a misspelling of. Nothing if it is a function of
// either, of MetricsQL or of Thanos, or is close to none.
std::optional<std::string_view> FunctionMeantBy(std::string_view name);

}  // namespace scalegate::triggers
