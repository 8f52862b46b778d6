#pragma once

#include <set>
#include <string>

namespace scalegate::cli {

// Tells kustomize's patches from manifests. A patch has a manifest's envelope but only the fields that it
// changes, so judged alone it would be denied. Not thread-safe.
class KustomizePatches {
 public:
  // Whether a kustomization in the file's folder, or in one above it, lists the file as a patch.
  bool Contains(const std::string& canonical_file);

 private:
  void ReadKustomization(const std::string& folder);

  std::set<std::string> folders_read_;
  std::set<std::string> patches_;
};

}  // namespace scalegate::cli
