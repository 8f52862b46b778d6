#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cli/usage/command.h"

// `program` is what the user types: "scalegate", or "kubectl scalegate".
namespace scalegate::cli {

std::string Overview(std::span<const Command> commands, std::string_view program);
std::string Help(const Command& command, std::string_view program);

}  // namespace scalegate::cli
