#include "lint/render/overlay_graph.h"

#include <algorithm>

#include <fmt/core.h>

#include "resources/subject.h"

namespace scalegate::lint {
namespace {

// Kustomize takes quadratic time over a chain, and exponential time if each level includes the next twice.
constexpr int64_t kMaxDepth = 50;
constexpr int64_t kMaxInclusions = 10'000;

}  // namespace

OverlayGraph::OverlayGraph(Inputs& inputs) : inputs_(inputs), syncs_(FindSyncs(inputs)) {
  if (syncs_.empty() && inputs.repository->kustomizations.empty()) return;
  for (const Manifest& manifest : inputs.manifests) {
    std::span<const Manifest>& file = files_[inputs.PathOf(manifest.source)];
    file = {file.empty() ? &manifest : file.data(), &manifest + 1};
    if (const std::optional<Kind> kind = FindJudgedKind(manifest.key.group, manifest.key.kind)) {
      const Subject subject(*kind, manifest.key.ns, manifest.object);
      if (subject.target()) target_names_.insert(subject.target()->key.name);
    }
  }
  for (const auto& [folder, kustomization] : inputs.repository->kustomizations)
    by_folder_[folder] = &overlays_.emplace_back(Overlay{DisplayName(folder), folder, &kustomization});
  for (const Sync& sync : syncs_) AddSync(sync);

  std::set<const Overlay*> included;
  for (Overlay& overlay : overlays_) {
    Link(overlay);
    included.insert(overlay.included.begin(), overlay.included.end());
  }
  std::map<const Overlay*, bool> finished;
  for (const bool in_cycle : {false, true}) {
    for (Overlay& overlay : overlays_) {
      if (finished.contains(&overlay) || (!in_cycle && included.contains(&overlay))) continue;
      outermost_.push_back(&overlay);
      Survey(overlay, finished);
    }
  }
}

std::span<const Manifest> OverlayGraph::ManifestsOf(const std::string& path) const {
  const auto found = files_.find(path);
  return found == files_.end() ? std::span<const Manifest>() : found->second;
}

void OverlayGraph::AddSync(const Sync& sync) {
  Kustomization& kustomization = inputs_.derived_kustomizations.emplace_back(
      ParseKustomization(sync.kustomization, *sync.owner->source, sync.folder));
  kustomization.is_given = true;
  if (const auto own = by_folder_.find(sync.folder); own != by_folder_.end()) {
    kustomization.resources = {sync.folder};
    kustomization.is_given = own->second->kustomization->is_given;
  } else {
    ListPlainFolder(sync, kustomization);
  }
  const bool adds_to_it = !sync.kustomization.members().empty() || sync.post_build.is_object();
  overlays_.push_back({DisplayName(sync.folder) + (adds_to_it ? " under " + sync.owner->key.ToString() : ""),
                       sync.folder, &kustomization, &sync});
}

// As Flux does: the manifests, and in place of a folder's, its kustomization.
void OverlayGraph::ListPlainFolder(const Sync& sync, Kustomization& into) const {
  ForEachBelow(inputs_.repository->files, sync.folder, [&](const std::string& path, const std::string&) {
    if (!sync.is_recursive && ParentPath(path) != sync.folder) return;
    if (path.ends_with(".json") && sync.owner->key.kind == "Kustomization")
      return;  // Only Argo CD reads JSON.
    std::string resource = path;
    for (std::string folder = ParentPath(path); folder != sync.folder; folder = ParentPath(folder)) {
      if (by_folder_.contains(folder)) resource = folder;
    }
    const bool is_component =
        by_folder_.contains(resource) && by_folder_.at(resource)->kustomization->is_component;
    if (is_component || (!into.resources.empty() && into.resources.back() == resource)) return;
    if (resource == path) into.files.push_back(path);
    into.resources.push_back(std::move(resource));
  });
}

void OverlayGraph::Link(Overlay& overlay) {
  const Kustomization& own = *overlay.kustomization;
  overlay.obstacle = own.obstacle;
  for (const auto* paths : {&own.resources, &own.components, &own.plugin_folders}) {
    for (const std::string& path : *paths) {
      if (const auto found = by_folder_.find(path); found != by_folder_.end()) {
        overlay.included.push_back(found->second);
      } else if (overlay.obstacle.empty() && !files_.contains(path) && IsFolder(path)) {
        overlay.obstacle = fmt::format("{} has no kustomization", DisplayName(path));
      }
    }
  }
  // Flux lets a kustomization read outside its folder, and so does the renderer, but not outside the
  // checkout.
  for (const std::string& file : own.files) {
    if (IsInside(file, overlay.folder)) continue;
    overlay.reads_outside = true;
    if (!IsInside(file, inputs_.repository->RootOf(overlay.folder)))
      overlay.obstacle = fmt::format("{} reads a file outside the repository", own.source->name());
  }
}

// Depth first, with a stack of its own, since a chain may be any length.
void OverlayGraph::Survey(Overlay& start, std::map<const Overlay*, bool>& finished) {
  std::vector<std::pair<Overlay*, size_t>> stack = {{&start, 0}};
  finished[&start] = false;
  while (!stack.empty()) {
    Overlay& overlay = *stack.back().first;
    const size_t next = stack.back().second++;
    if (next == overlay.included.size()) {
      Summarize(overlay);
      finished[&overlay] = true;
      stack.pop_back();
      continue;
    }
    Overlay* inner = by_folder_.at(overlay.included[next]->folder);
    if (const auto [state, is_new] = finished.emplace(inner, false); is_new) {
      stack.emplace_back(inner, 0);
    } else if (!state->second) {
      const Source& source = *overlay.kustomization->source;
      overlay.obstacle = fmt::format("{} is part of a cycle", source.name());
      inputs_.errors.push_back({&source,
                                {fmt::format("this kustomization includes {}, which forms a cycle",
                                             inner == &overlay ? "itself" : inner->name)}});
    }
  }
}

void OverlayGraph::Summarize(Overlay& overlay) const {
  const Kustomization& own = *overlay.kustomization;
  const auto is_for_scaler = [](const Patch& patch) {
    return std::ranges::count(JudgedKinds(), patch.kind, &KindInfo::name) > 0;
  };
  overlay.matters = inputs_.options.mode == LoadMode::kAllAsApplied || own.is_broken ||
                    std::ranges::any_of(own.patches, is_for_scaler);
  for (const std::string& file : own.resources) {
    overlay.is_edited = overlay.is_edited || inputs_.edited.contains(file);
    overlay.matters = overlay.matters || std::ranges::any_of(ManifestsOf(file), [&](const Manifest& each) {
                        return Matters(each);
                      });
  }
  for (const Overlay* inner : overlay.included) {
    overlay.matters = overlay.matters || inner->matters;
    overlay.reads_outside = overlay.reads_outside || inner->reads_outside;
    overlay.is_edited = overlay.is_edited || inner->is_edited;
    if (overlay.obstacle.empty()) overlay.obstacle = inner->obstacle;
    overlay.depth = std::max(overlay.depth, inner->depth + 1);
    overlay.inclusions = std::min(overlay.inclusions + inner->inclusions, kMaxInclusions + 1);
  }
  if (overlay.obstacle.empty() && overlay.depth > kMaxDepth)
    overlay.obstacle = fmt::format("kustomizations are nested past the limit of {} levels", kMaxDepth);
  if (overlay.obstacle.empty() && overlay.inclusions > kMaxInclusions)
    overlay.obstacle = fmt::format("it includes more than the limit of {} kustomizations", kMaxInclusions);
}

bool OverlayGraph::Matters(const Manifest& manifest) const {
  const ObjectKey& key = manifest.key;
  return FindJudgedKind(key.group, key.kind) ||
         (target_names_.contains(key.name) && manifest.object["spec"]["template"].is_object()) ||
         !FindChartReleases(manifest, manifest, inputs_).empty();
}

void WalkOverlays(const Overlay& start, const std::function<bool(const Overlay&)>& visit) {
  std::set<const Overlay*> seen;
  for (std::vector<const Overlay*> stack = {&start}; !stack.empty();) {
    const Overlay& overlay = *stack.back();
    stack.pop_back();
    if (seen.insert(&overlay).second && visit(overlay))
      stack.insert(stack.end(), overlay.included.rbegin(), overlay.included.rend());
  }
}

}  // namespace scalegate::lint
