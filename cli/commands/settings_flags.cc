#include "cli/commands/settings_flags.h"

#include <fmt/core.h>

#include "base/wording.h"
#include "cli/commands/options.h"

namespace scalegate::cli {
namespace {

// Empty if there is none.
Result<std::string> FindCommonSettingsFile(std::span<const std::string> paths) {
  if (paths.empty()) return lint::FindSettingsFile(".");
  std::string common;
  for (const std::string& path : paths) {
    const std::string found = lint::FindSettingsFile(path);
    if (common.empty()) common = found;
    if (found.empty() || found == common) continue;
    return Error{
        fmt::format("the paths have different settings, {} and {}; run the command for each, or choose one "
                    "with --config",
                    Printable(common), Printable(found))};
  }
  return common;
}

}  // namespace

std::vector<Option> CatalogOptions(CatalogFlags& into) {
  return {KedaVersionOption(
              into.keda,
              "The release of KEDA; by default that of the settings or of the repository's pin, else 2.20"),
          CatalogOption(into.catalogs),
          {.name = "config",
           .value_name = "FILE",
           .help = "The settings file; by default the nearest .scalegate.yaml",
           .into = &into.config}};
}

Result<LoadedSettings> LoadSettings(const CatalogFlags& flags, std::span<const std::string> paths) {
  const Result<std::string> name = flags.config.empty() ? FindCommonSettingsFile(paths) : flags.config;
  if (!name) return name.error();
  Result<lint::ProjectSettings> file =
      name->empty() ? lint::ProjectSettings() : lint::ReadSettingsFile(*name);
  if (!file) return file.error();
  Result<triggers::ScalerCatalog> catalog =
      LoadCatalog(flags.catalogs.empty() ? file->catalogs : flags.catalogs);
  if (!catalog) return catalog.error();
  const KedaRelease keda = flags.keda.value_or(file->keda.value_or(kDefaultRelease));
  return LoadedSettings{*std::move(file), keda, *std::move(catalog)};
}

}  // namespace scalegate::cli
