#pragma once

#include <map>
#include <string>
#include <vector>

#include "lint/input/manifests.h"

namespace scalegate::lint {

// A chart of the repository that is no subchart. Paths are canonical.
struct Chart {
  std::string name{};
  std::vector<std::string> values_files{};      // Those that belong to it, other than values.yaml.
  std::vector<std::string> scaler_templates{};  // By name, those that define a scaler.
  bool may_make_scaler = false;
  bool is_library = false;
  bool may_fetch_schema = false;  // Helm downloads what a values.schema.json refers to.
};

// By folder. It reads the charts' files.
std::map<std::string, Chart> FindCharts(const Repository& repository);

// Whether values may switch on a scaler in a template that cannot be seen, such as one of a dependency.
bool MayConfigureScaler(std::string_view values);

}  // namespace scalegate::lint
