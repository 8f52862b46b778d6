#pragma once

#include <map>
#include <string>
#include <vector>

#include "lint/input/folders.h"
#include "lint/input/kustomize.h"

namespace scalegate::lint {

// What the folders among the inputs hold besides manifests. Its paths are canonical.
struct Repository {
  // The folder of the Git checkout that holds `path`. Outside one, it is the outermost of the working
  // directory and the folders given that holds it, or else its own folder.
  std::string RootOf(const std::string& path) const;

  std::vector<std::string> folders;                   // Those that were given.
  std::map<std::string, std::string> files;           // The names of their YAML and JSON files, by path.
  std::map<std::string, std::string> helm_templates;  // The same for the charts' templates.
  Kustomizations kustomizations;
};

// Calls `visit` with each entry of a map by path that lies below `folder`.
template <typename Map, typename Visitor>
void ForEachBelow(const Map& by_path, const std::string& folder, Visitor visit) {
  for (auto each = by_path.lower_bound(JoinPath(folder, "")); each != by_path.end(); ++each) {
    if (!IsInside(each->first, folder)) return;
    visit(each->first, each->second);
  }
}

}  // namespace scalegate::lint
