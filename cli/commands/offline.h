#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands/settings_flags.h"
#include "cli/usage/command.h"
#include "lint/check/checker.h"

// What the commands that read PATHs have in common.
namespace scalegate::cli {

struct InputFlags {
  std::vector<std::string> paths{};
  std::string ns{};
  bool skip_other_files = false;
  std::string stdin_filename{};
  CatalogFlags catalog{};
  std::vector<std::string> excludes{};
  std::vector<std::string> severities{};  // RULE=SEVERITY.
  std::vector<std::string> policies{};
  bool no_render = false;  // Only `check` has this flag.
};

Operands PathOperands(InputFlags& into);
// The command's own options, followed by those of InputFlags.
std::vector<Option> WithInputOptions(InputFlags& into, std::vector<Option> own);

void PrintNotes(const lint::Inputs& inputs, const Console& console);

struct LoadedInputs {
  LoadedSettings settings;
  lint::LoadOptions options;
  lint::Inputs inputs;

  KedaVersion keda{};                    // By the flag, the settings or the repository's own pin.
  std::optional<KedaRelease> running{};  // The same, whatever the flag says.

  lint::CheckOptions check_options() const {
    return {settings.catalog, keda, settings.file.severities, running, settings.file.render};
  }
};

// An error if a setting is unusable.
Result<LoadedInputs> LoadPaths(const InputFlags& flags, lint::LoadMode mode, std::istream& standard_input);

struct CheckedInputs {
  triggers::ScalerCatalog catalog;
  lint::Inputs inputs;
  std::vector<lint::CheckedObject> objects;  // They point into `inputs`.
};

// Prints the inputs' notes and warnings. Returns nothing, after printing the error, if a setting is unusable.
std::optional<CheckedInputs> CheckPaths(const InputFlags& flags, const Console& console);

// The same for a command that prints manifests, which are read as they are written. Partial output would pass
// for the whole, so it also returns nothing if any input is unreadable.
std::optional<CheckedInputs> CheckAllPaths(const InputFlags& flags, const Console& console);

}  // namespace scalegate::cli
