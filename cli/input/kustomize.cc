#include "cli/input/kustomize.h"

#include <filesystem>

#include "cli/input/source.h"
#include "document/yaml/yaml.h"

namespace scalegate::cli {

namespace fs = std::filesystem;

bool KustomizePatches::Contains(const std::string& canonical_file) {
  fs::path folder = fs::path(canonical_file).parent_path();
  for (; folders_read_.insert(folder).second; folder = folder.parent_path()) ReadKustomization(folder);
  return patches_.contains(canonical_file);
}

void KustomizePatches::ReadKustomization(const std::string& folder) {
  std::error_code error;
  for (const char* name : {"kustomization.yaml", "kustomization.yml", "Kustomization"}) {
    const fs::path file = fs::path(folder) / name;
    if (!fs::is_regular_file(file, error)) continue;
    const Result<std::string> text = ReadTextFile(file);
    const Result<std::vector<Value>> documents = text ? ParseYaml(*text) : text.error();
    if (!documents || documents->empty()) continue;
    for (const char* list : {"patches", "patchesStrategicMerge"}) {
      for (const Value& patch : documents->front()[list].items()) {
        const std::string_view path = (patch.is_string() ? patch : patch["path"]).string();
        const fs::path identity = fs::canonical(fs::path(folder) / path, error);
        if (!error) patches_.insert(identity);
      }
    }
  }
}

}  // namespace scalegate::cli
