#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lint/input/folders.h"
#include "lint/input/source.h"
#include "resources/finding.h"
#include "resources/keda_release.h"

// A repository's .scalegate.yaml. docs/ci.md describes it.
namespace scalegate::lint {

// What each rule's findings become. Nothing stands for `ignore`.
using Severities = std::map<const Rule*, std::optional<Severity>>;

// Values files to render a chart with, later ones overriding earlier ones.
struct ChartValues {
  std::string chart;
  std::vector<std::string> files;
};

struct RenderSettings {
  bool enabled = true;
  std::vector<ChartValues> helm_values{};
};

// Its paths are relative to the working directory.
struct ProjectSettings {
  std::optional<KedaRelease> keda;
  Excludes excludes;
  Severities severities;
  std::vector<std::string> policies;
  std::vector<std::string> catalogs;
  RenderSettings render;
};

// The nearest one in the folder of `path` or above it. Empty if there is none.
std::string FindSettingsFile(const std::string& path);
// An error's message names the file and the line.
Result<ProjectSettings> ReadSettingsFile(const std::string& file);
// The same for a text. It leaves `excludes.root` empty, and an error has a position but names no file.
Result<ProjectSettings> ParseSettings(const Source& source);

Result<const Rule*> ParseRuleId(std::string_view id);
// `severity` is deny, warn or ignore.
std::optional<Error> SetSeverity(std::string_view id, std::string_view severity, Severities& severities);

}  // namespace scalegate::lint
