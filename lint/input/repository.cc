#include "lint/input/repository.h"

namespace scalegate::lint {

std::string Repository::RootOf(const std::string& path) const {
  std::string root = IsFolder(path) ? path : ParentPath(path);
  for (std::string folder = root; folder.size() > 1; folder = ParentPath(folder)) {
    if (!CanonicalPath(JoinPath(folder, ".git")).empty()) return folder;
  }
  // Containers often start in /, which is nobody's repository.
  if (const std::string here = CanonicalPath("."); here.size() > 1 && IsInside(root, here)) root = here;
  for (const std::string& folder : folders) {
    if (IsInside(root, folder)) root = folder;
  }
  return root;
}

}  // namespace scalegate::lint
