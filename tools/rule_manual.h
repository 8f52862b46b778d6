#pragma once

#include <string>

namespace scalegate {

// The text of docs/rules.md.
std::string RuleManual();

}  // namespace scalegate
