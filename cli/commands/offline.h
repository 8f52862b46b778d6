#pragma once

#include <optional>
#include <vector>

#include "cli/input/judgement.h"
#include "cli/usage/command.h"

// What `check`, `default` and `render` have in common: they read PATHs and judge what is there.
namespace scalegate::cli {

Operands PathOperands();
// The command's own options, followed by those that JudgePaths reads.
std::vector<Option> WithInputOptions(std::vector<Option> own);

struct JudgedInputs {
  Inputs inputs;
  std::vector<Judgement> judgements;  // They point into `inputs`.
};

// Nothing if an option is unusable, which it has then said.
std::optional<JudgedInputs> JudgePaths(const Arguments& arguments, const Console& console);

// The same for a command that prints manifests, where a part must not pass for the whole: it also gives
// nothing if any input is unreadable.
std::optional<JudgedInputs> JudgeAllPaths(const Arguments& arguments, const Console& console);

}  // namespace scalegate::cli
