#pragma once

#include <map>
#include <string>
#include <vector>

#include "lint/input/manifests.h"

namespace scalegate::lint {

// A chart under another's charts/, or one of the repository that it depends on with `file://`.
struct Subchart {
  std::string name;  // Or its alias.
  std::string folder;
  bool is_packed = false;  // Helm takes an archive of it under charts/ instead.
  std::vector<Subchart> subcharts{};
};

// A chart of the repository that is no subchart. Paths are canonical.
struct Chart {
  std::string name{};
  std::vector<std::string> values_files{};      // Those that belong to it, other than values.yaml.
  std::vector<std::string> scaler_templates{};  // By name, those that define a scaler.
  std::vector<Subchart> subcharts{};
  bool needs_assembly = false;  // At some depth, a dependency lies elsewhere than under charts/.
  bool may_make_scaler = false;
  bool is_library = false;
  bool may_fetch_schema = false;  // Helm downloads what a values.schema.json refers to.
};

// By folder. It reads the charts' files.
std::map<std::string, Chart> FindCharts(const Repository& repository);

// Lays out a chart with links, as `helm dependency build` would with copies. Helm reports what failed.
void AssembleChart(const std::string& folder, const std::vector<Subchart>& subcharts,
                   const std::string& into);

// Whether values may switch on a scaler in a template that cannot be seen, such as one of a dependency.
bool MayConfigureScaler(std::string_view values);

}  // namespace scalegate::lint
