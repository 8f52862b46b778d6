#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/value.h"

namespace scalegate::lint {

// A change that a kustomization makes to its resources.
struct Patch {
  Value target;  // Selects by kind, group and a pattern for the name. Null selects every object.
  // A map is a strategic merge patch, and a list a JSON Patch. Null is a change that cannot be followed.
  Value body;
  bool is_written = true;  // Not just labels or annotations that the kustomization adds.
};

// What scalegate follows of a kustomization. Paths are canonical, and remote ones are left out.
struct Kustomization {
  std::string ns;
  bool keeps_namespaces = false;  // `ns` is only for resources that have none.
  std::string name_prefix;
  std::string name_suffix;
  std::vector<std::string> resources;  // Files and folders.
  std::vector<std::string> components;
  std::vector<Patch> patches;
  std::vector<std::string> patch_files;
};

// By canonical folder.
using Kustomizations = std::map<std::string, Kustomization>;

bool IsKustomizationFile(std::string_view path);

// The canonical path of a file or folder that a kustomization names. Empty if there is none.
using PathResolver = std::function<std::string(std::string_view path)>;

// Reads only the files that `resolve` finds.
Kustomization ParseKustomization(const Value& document, const PathResolver& resolve);

// Nothing if the folder has no kustomization. An error's message names the file.
std::optional<Result<Kustomization>> ReadKustomization(const std::string& folder);

}  // namespace scalegate::lint
