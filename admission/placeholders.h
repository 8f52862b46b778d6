#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "resources/finding.h"

// Text that a tool is meant to replace before a manifest is applied: ${NAME}, $(NAME), $NAME and <NAME>.
namespace scalegate::admission {

bool HasPlaceholder(std::string_view text);

// Replaces each ${NAME:=default} and ${NAME:-default} with its default. Returns whether there was one.
bool FillDefaults(std::string& text);

// Where a faulty value holds a placeholder, advises filling it in, in place of a guess at the value.
void AdviseOnPlaceholders(std::vector<Finding>& findings, const Value& object);

}  // namespace scalegate::admission
