#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace scalegate::lint {

// Patterns as in .gitignore, without negation. A pattern that matches a folder matches all that it holds.
struct Excludes {
  std::string root{};  // The canonical folder that the patterns start from.
  std::vector<std::string> patterns{};

  bool Match(const std::string& canonical_path) const;
};

struct FoundFile {
  std::string name;  // As shown to the user.
  std::string path;  // Canonical. Empty if the file has none, such as a pipe.
};

struct FolderContents {
  std::vector<FoundFile> files;  // YAML, JSON and kustomizations, in name order.
  std::vector<FoundFile> helm_templates;
  std::vector<FoundFile> other_formats;  // Such as Jinja, Jsonnet and Terraform, which may yield manifests.
  std::vector<std::pair<std::string, Error>> unreadable;  // By the name of a folder.
  bool has_excluded = false;
};

// At any depth. Leaves out hidden entries, node_modules, and links to folders, which may form a loop.
FolderContents ListFolder(const std::string& folder, const Excludes& excludes);

// Empty unless it is a regular file or a folder. Reading a pipe or a device may never end.
std::string CanonicalPath(const std::string& path);
std::string ParentPath(const std::string& path);
std::string_view FileName(std::string_view path);
// `relative` alone if it is absolute.
std::string JoinPath(const std::string& folder, std::string_view relative);
// For canonical paths. A folder is inside itself.
bool IsInside(std::string_view path, std::string_view folder);
bool IsFolder(const std::string& path);
// Relative to the working directory.
std::string DisplayName(const std::string& canonical_path);

}  // namespace scalegate::lint
