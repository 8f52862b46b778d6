#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/value.h"
#include "lint/input/source.h"
#include "resources/kinds.h"

// Reads a kustomization for what it names. Only kustomize itself applies one: see lint/render/overlays.h.
namespace scalegate::lint {

// A patch, a replacement or a transformer.
struct Patch {
  std::string kind;  // Of the objects that it selects. Empty for any, as is the name.
  std::string name;
  Value body;  // A map is a strategic merge patch, and a list a JSON Patch. Null for any other change.
  const Source* source;

  // For an object's key as it is written, before any name prefix.
  bool MayChange(const ObjectKey& key) const;
};

// Its paths are canonical.
struct Kustomization {
  const Source* source = nullptr;
  std::string ns{};
  bool is_broken = false;  // It does not parse, so it may hold anything.
  bool is_component = false;
  bool changes_metadata = false;         // It adds to names, labels or annotations.
  bool is_given = false;                 // It is among the inputs, rather than in a folder above them.
  std::vector<std::string> resources{};  // Files and folders.
  std::vector<std::string> components{};
  std::vector<std::string> plugin_folders{};  // Kustomizations that yield transformers or generators.
  std::vector<Patch> patches{};
  std::vector<std::string> patch_files{};
  std::vector<std::string> files{};  // All that it reads itself, its own file included.
  std::string obstacle{};            // Why kustomize must not be run on it. Empty if it may.
  std::list<Source> sources{};       // Those that it and its patches point to.
};

// By canonical folder.
using Kustomizations = std::map<std::string, Kustomization>;

bool IsKustomizationFile(std::string_view path);

// Paths in `document` are relative to `folder`. The result borrows `source`.
Kustomization ParseKustomization(const Value& document, const Source& source, const std::string& folder);

// Nothing if the folder has none.
std::optional<Kustomization> ReadKustomization(const std::string& folder);

}  // namespace scalegate::lint
