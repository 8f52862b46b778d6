#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/check/checker.h"
#include "cli/usage/command.h"

// What `check`, `default` and `render` have in common: they read PATHs and check what is there.
namespace scalegate::cli {

struct InputFlags {
  std::vector<std::string> paths;
  std::string ns;
  bool skip_other_files = false;
  std::vector<std::string> catalogs;
  std::optional<KedaRelease> keda;
};

Operands PathOperands(InputFlags& into);
// The command's own options, followed by those of InputFlags.
std::vector<Option> WithInputOptions(InputFlags& into, std::vector<Option> own);

struct CheckedInputs {
  Inputs inputs;
  std::vector<CheckedObject> objects;  // They point into `inputs`.
};

// Returns nothing, after printing the error, if an option is unusable.
std::optional<CheckedInputs> CheckPaths(const InputFlags& flags, const Console& console);

// The same for a command that prints manifests. Partial output would pass for the whole, so it also returns
// nothing if any input is unreadable.
std::optional<CheckedInputs> CheckAllPaths(const InputFlags& flags, const Console& console);

}  // namespace scalegate::cli
