#include "lint/input/folders.h"

#include <algorithm>
#include <filesystem>
#include <span>

#include <fnmatch.h>

#include "base/text.h"
#include "document/yaml/yaml.h"
#include "lint/input/source.h"

namespace scalegate::lint {
namespace {

namespace fs = std::filesystem;

// The name alone does not tell, since `values.test.yaml` is for an environment.
bool HoldsTestCases(const fs::directory_entry& entry) {
  std::error_code ignored;
  if (!entry.path().string().ends_with(".test.yaml") || !entry.is_regular_file(ignored)) return false;
  const Result<std::string> text = ReadTextFile(entry.path());
  const Result<std::vector<Value>> documents = ParseYaml(text ? *text : "");
  if (!documents || documents->empty() || !documents->front()["kind"].is_null()) return false;
  return std::ranges::any_of(documents->front().members(), [](const Member& each) {
    return !each.value["object"].is_null() || !each.value["patch"].is_null();
  });
}

// Whether the pattern matches the first names of the path. `**` stands for any number of names.
bool MatchStart(std::span<const std::string_view> pattern, std::span<const std::string_view> names) {
  std::vector<bool> reached(names.size() + 1);  // By how many names the pattern so far can take.
  reached[0] = true;
  for (const std::string_view part : pattern) {
    std::vector<bool> next(reached.size());
    for (size_t taken = 0; taken < reached.size(); ++taken) {
      if (part == "**") {
        next[taken] = reached[taken] || (taken > 0 && next[taken - 1]);
      } else if (taken > 0 && reached[taken - 1]) {
        next[taken] = fnmatch(std::string(part).c_str(), std::string(names[taken - 1]).c_str(), 0) == 0;
      }
    }
    reached = std::move(next);
  }
  return std::find(reached.begin() + 1, reached.end(), true) != reached.end();
}

bool MayHoldManifests(const fs::path& file) {
  const std::string extension = Lower(file.extension().string());
  return extension == ".yaml" || extension == ".yml" || extension == ".json" ||
         file.filename() == "Kustomization";
}

// Documentation and source code mention scalers too, but are not deployed.
bool MayYieldManifests(const fs::path& file) {
  constexpr std::string_view kExtensions[] = {
      ".bicep", ".cue",   ".dhall",  ".ejs",     ".envsubst", ".erb",       ".gotmpl", ".hbs",      ".hcl",
      ".j2",    ".jinja", ".jinja2", ".jsonnet", ".k",        ".libsonnet", ".liquid", ".mustache", ".nix",
      ".pkl",   ".ps1",   ".sh",     ".templ",   ".template", ".tf",        ".tftpl",  ".tmpl",     ".tpl"};
  const std::string extension = Lower(file.extension().string());
  return std::ranges::count(kExtensions, extension) > 0 ||
         (extension != ".md" && MayHoldManifests(file.stem()));
}

void Walk(const fs::path& folder, const fs::path& canonical, const Excludes& excludes, bool in_templates,
          FolderContents& contents) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator each(folder, error); !error && each != fs::directory_iterator();
       each.increment(error)) {
    const std::string name = each->path().filename();
    if (!name.starts_with('.') && name != "node_modules") entries.push_back(*each);
  }
  if (error) contents.unreadable.emplace_back(folder, Error{"cannot be read: " + error.message()});
  // The cases of `scalegate test` are never applied, nor is the file of base objects beside them.
  if (std::erase_if(entries, HoldsTestCases) > 0)
    std::erase_if(entries, [](const auto& entry) { return entry.path().filename() == "base.yaml"; });
  std::ranges::sort(entries);
  for (const fs::directory_entry& entry : entries) {
    const fs::path name = entry.path().filename();
    const bool is_folder = entry.is_directory(error);
    const bool is_link = entry.is_symlink(error);
    const bool is_manifest = MayHoldManifests(name);
    if (is_folder ? is_link : !(is_manifest || MayYieldManifests(name)) || entry.is_other(error)) continue;
    if (excludes.Match(canonical / name)) {
      contents.has_excluded = true;
    } else if (is_folder) {
      const bool is_helm = name == "templates" && fs::exists(folder / "Chart.yaml", error);
      Walk(entry, canonical / name, excludes, in_templates || is_helm, contents);
    } else {
      std::vector<FoundFile>& files = in_templates  ? contents.helm_templates
                                      : is_manifest ? contents.files
                                                    : contents.other_formats;
      files.push_back({entry.path().lexically_normal(),
                       is_link ? CanonicalPath(entry.path()) : (canonical / name).string()});
    }
  }
}

}  // namespace

bool Excludes::Match(const std::string& canonical_path) const {
  if (patterns.empty() || canonical_path.empty()) return false;
  const std::string relative = fs::path(canonical_path).lexically_relative(root);
  const std::vector<std::string_view> names = Split(relative, '/');
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    if (pattern.ends_with('/')) pattern.remove_suffix(1);
    std::vector<std::string_view> parts = Split(pattern, '/');
    if (parts.size() == 1) parts.insert(parts.begin(), "**");
    if (parts.front().empty() || parts.front() == ".") parts.erase(parts.begin());
    return MatchStart(parts, names);
  });
}

FolderContents ListFolder(const std::string& folder, const Excludes& excludes) {
  FolderContents contents;
  Walk(folder, CanonicalPath(folder), excludes, false, contents);
  return contents;
}

std::string CanonicalPath(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) ? fs::path() : fs::canonical(path, ignored);
}

std::string ParentPath(const std::string& path) { return fs::path(path).parent_path(); }

std::string_view FileName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string JoinPath(const std::string& folder, std::string_view relative) {
  return fs::path(folder) / relative;
}

bool IsInside(std::string_view path, std::string_view folder) {
  return !folder.empty() && path.starts_with(folder) &&
         (path.size() == folder.size() || path[folder.size()] == '/' || folder.ends_with('/'));
}

bool IsFolder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

std::string DisplayName(const std::string& canonical_path) {
  return fs::path(canonical_path).lexically_proximate(CanonicalPath("."));
}

}  // namespace scalegate::lint
