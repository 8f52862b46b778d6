#include "lint/fix/overlay_guard.h"

#include <algorithm>
#include <set>
#include <sstream>

#include <fmt/core.h>

#include "document/json_patch.h"
#include "lint/render/overlays.h"

namespace scalegate::lint {
namespace {

using Names = std::map<std::string, std::string>;  // Of the fixed files, by path.

// The overlays with one version of the fixed files in place. Only those that read such a file are rendered.
struct Rendering {
  Rendering(const Inputs& repository, const Fixes& fixes, const Names& names, std::string FixedText::*version,
            bool may_render) {
    EditedTexts texts;
    for (const auto& [source, path] : repository.paths) {
      if (names.contains(path)) texts[source->name()] = fixes.files.at(names.at(path)).*version;
    }
    inputs = std::make_unique<Inputs>(WithEditedTexts(repository, texts, repository.options));
    groups = GroupManifests(*inputs, may_render);
    std::erase_if(groups, [](const Group& group) { return group.type != Group::Type::kOverlay; });
  }

  // By the manifest's place among all, since a fix may change its name and with it the order of the output.
  std::multimap<ptrdiff_t, const Resource*> ByManifest(const Group& group) const {
    std::multimap<ptrdiff_t, const Resource*> resources;
    for (const Resource& each : group.resources)
      resources.emplace(each.written != nullptr ? each.written - inputs->manifests.data() : -1, &each);
    return resources;
  }

  std::unique_ptr<Inputs> inputs;
  std::vector<Group> groups;
};

// With each list as a map by index, so that a difference in one item is told from one in another.
Value WithoutLists(const Value& value) {
  if (!value.is_array() && !value.is_object()) return value;
  Object members;
  for (const Value& item : value.items())
    members.push_back({std::to_string(members.size()), WithoutLists(item)});
  for (const Member& member : value.members()) members.push_back({member.key, WithoutLists(member.value)});
  return members;
}

Array Changes(const Manifest& before, const Manifest& after) {
  return MakeJsonPatch(WithoutLists(before.object), WithoutLists(after.object));
}

// Whether the rendered object changed as the written one did. A patch may hide a change, but must not bring
// back a key that the fix took away.
bool ChangesAlike(const Resource& before, const Resource& after) {
  const Array fix = before.written != nullptr ? Changes(*before.written, *after.written) : Array();
  if (!fix.empty() && (before.may_be_patched || after.may_be_patched)) return false;
  const Array effect = Changes(*before.manifest, *after.manifest);
  const auto has = [](const Array& operations, const Value& wanted) {
    return std::ranges::any_of(operations, [&](const Value& each) { return each == wanted; });
  };
  return effect.empty() || (std::ranges::all_of(effect, [&](const Value& each) { return has(fix, each); }) &&
                            std::ranges::all_of(fix, [&](const Value& each) {
                              return each["op"] != "remove" || has(effect, each);
                            }));
}

// The paths of the fixed files that change the overlay in other ways, or may.
std::set<std::string> FindHarmful(const Rendering& before, const Rendering& after, size_t overlay) {
  const auto old_resources = before.ByManifest(before.groups[overlay]);
  const auto new_resources = after.ByManifest(after.groups[overlay]);
  const auto fixed_file = [&](const Resource& resource) -> std::string {
    const std::string& path =
        before.inputs->PathOf(resource.written != nullptr ? resource.written->source : nullptr);
    return before.inputs->edited.contains(path) ? path : "";
  };
  std::set<std::string> all;
  for (const auto& [manifest, resource] : old_resources) all.insert(fixed_file(*resource));
  all.erase("");
  const auto is_same = [](const auto& left, const auto& right) {
    return left.first == right.first && left.second->rendered_with == right.second->rendered_with;
  };
  if (!std::ranges::equal(old_resources, new_resources, is_same)) return all;
  std::set<std::string> harmful;
  for (auto left = old_resources.begin(), right = new_resources.begin(); left != old_resources.end();
       ++left, ++right) {
    if (!ChangesAlike(*left->second, *right->second)) harmful.insert(fixed_file(*left->second));
  }
  // An object that was not fixed has changed, and any of the fixes may be the cause.
  if (harmful.erase("") > 0 && harmful.empty()) return all;
  return harmful;
}

// Outside a checkout the working directory may be far larger than a repository, so it is searched only for a
// file that lies among kustomizations.
std::string FolderToSearch(const std::string& path, const Repository& repository) {
  const std::string root = repository.RootOf(path);
  const bool is_repository =
      !CanonicalPath(JoinPath(root, ".git")).empty() || std::ranges::count(repository.folders, root) > 0;
  for (std::string folder = ParentPath(path); IsInside(folder, root) && folder.size() > 1;
       folder = ParentPath(folder)) {
    if (is_repository || ReadKustomization(folder)) return root;
  }
  return "";
}

}  // namespace

void KeepOverlaysIntact(const Inputs& inputs, bool may_render, Fixes& fixes) {
  Names names;
  std::set<std::string> folders;
  for (const auto& [source, path] : inputs.paths) {
    if (!fixes.files.contains(source->name())) continue;
    names[path] = source->name();
    folders.insert(FolderToSearch(path, *inputs.repository));
  }
  if (names.empty()) return;
  folders.insert(inputs.repository->folders.begin(), inputs.repository->folders.end());
  folders.erase("");
  std::istringstream no_input;
  const Inputs repository =
      LoadManifests(std::vector(folders.begin(), folders.end()), {.mode = LoadMode::kAsApplied}, no_input);

  // One harmful fix can hide another, by breaking the overlay that both are in.
  for (size_t known = SIZE_MAX; !names.empty() && std::exchange(known, names.size()) != names.size();) {
    const Rendering before(repository, fixes, names, &FixedText::before, may_render);
    const Rendering after(repository, fixes, names, &FixedText::after, may_render);
    for (size_t overlay = 0; overlay < before.groups.size(); ++overlay) {
      for (const std::string& path : FindHarmful(before, after, overlay)) {
        const auto name = names.extract(path);
        if (name.empty()) continue;
        fixes.files.erase(name.mapped());
        fixes.notes.push_back(fmt::format("did not fix {}: {} may then render differently in other fields",
                                          name.mapped(), DisplayName(before.groups[overlay].folder)));
      }
    }
  }
}

}  // namespace scalegate::lint
