#pragma once

#include "cli/commands/offline.h"

namespace scalegate::cli {

enum class FixMode : uint8_t { kWrite, kDiff };

// Whether the inputs are files and folders, unlike a pipe, which cannot be read again. Says so if not.
bool CanFix(const InputFlags& flags, const Console& console);

// What `check --fix` and `check --diff` do before the check itself. False, after saying why, if a file cannot
// be written. Inputs that cannot be read are left for the check to report.
bool FixFiles(const InputFlags& flags, FixMode mode, const Console& console);

}  // namespace scalegate::cli
