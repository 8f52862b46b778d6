#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/usage/command.h"
#include "lint/input/settings.h"
#include "validation/triggers/catalog/catalog.h"

// Finds .scalegate.yaml for the commands that need no cluster, and lets flags override it.
namespace scalegate::cli {

struct CatalogFlags {
  std::string config{};
  std::optional<KedaRelease> keda{};
  std::vector<std::string> catalogs{};
};

std::vector<Option> CatalogOptions(CatalogFlags& into);

struct LoadedSettings {
  lint::ProjectSettings file;
  KedaRelease keda;
  triggers::ScalerCatalog catalog;
};

// Unless a flag names the file, it is looked for upwards from each of `paths` in turn, or with no paths, from
// the working directory.
Result<LoadedSettings> LoadSettings(const CatalogFlags& flags, std::span<const std::string> paths);

}  // namespace scalegate::cli
