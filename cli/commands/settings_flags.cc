#include "cli/commands/settings_flags.h"

#include "cli/commands/options.h"

namespace scalegate::cli {

std::vector<Option> CatalogOptions(CatalogFlags& into) {
  return {KedaVersionOption(into.keda, "The release of KEDA; by default that of the settings, else 2.20"),
          CatalogOption(into.catalogs),
          {.name = "config",
           .value_name = "FILE",
           .help = "The settings file; by default the nearest .scalegate.yaml",
           .into = &into.config}};
}

Result<LoadedSettings> LoadSettings(const CatalogFlags& flags, std::span<const std::string> paths) {
  std::string name = flags.config.empty() && paths.empty() ? FindSettingsFile(".") : flags.config;
  for (const std::string& path : paths) {
    if (name.empty()) name = FindSettingsFile(path);
  }
  Result<ProjectSettings> file = name.empty() ? ProjectSettings() : ReadSettingsFile(name);
  if (!file) return file.error();
  Result<triggers::ScalerCatalog> catalog =
      LoadCatalog(flags.catalogs.empty() ? file->catalogs : flags.catalogs);
  if (!catalog) return catalog.error();
  const KedaRelease keda = flags.keda.value_or(file->keda.value_or(kDefaultRelease));
  return LoadedSettings{*std::move(file), keda, *std::move(catalog)};
}

}  // namespace scalegate::cli
