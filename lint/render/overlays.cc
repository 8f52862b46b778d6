#include "lint/render/overlays.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "lint/render/kustomize.h"
#include "lint/render/overlay_graph.h"
#include "lint/render/renderer.h"

namespace scalegate::lint {
namespace {

// How many levels down a failing overlay is followed.
constexpr int kMaxRounds = 4;

bool IsLocalConfig(const Manifest& manifest) {
  const Value& mark = manifest.object["metadata"]["annotations"]["config.kubernetes.io/local-config"];
  return !mark.is_null() && mark != "false";
}

// A scaler that says nothing of what it scales.
bool LacksTarget(const Manifest& manifest) {
  const Value& spec = manifest.object["spec"];
  const std::optional<Kind> kind = FindJudgedKind(manifest.key.group, manifest.key.kind);
  return kind && kind != Kind::kFunction && !Info(*kind).scaler.max.empty() &&
         spec["scaleTargetRef"].is_null() && spec["jobTargetRef"].is_null();
}

// The namespace that the overlays which were not rendered give their objects.
struct NamespaceRule {
  std::string_view forced{};
  std::string_view fallback{};

  NamespaceRule Inside(const Overlay& overlay) const {
    return {forced.empty() ? overlay.kustomization->ns : forced,
            overlay.sync != nullptr ? overlay.sync->default_namespace : fallback};
  }

  void Apply(Resource& resource) const {
    ObjectKey& key = resource.key;
    if (!forced.empty() && key.Is(Kind::kNamespace)) key.name = forced;
    if (key.ns.empty()) return;
    if (!fallback.empty() && resource.manifest->object["metadata"]["namespace"].is_null()) key.ns = fallback;
    if (!forced.empty()) key.ns = forced;
  }
};

class Grouper {
 public:
  Grouper(Inputs& inputs, bool may_render) : inputs_(inputs), graph_(inputs), may_render_(may_render) {
    if (may_render && !graph_.outermost().empty()) command_ = FindKustomize();
  }

  std::vector<Group> Run() && {
    for (int round = 0; round < kMaxRounds; ++round) RenderOutermost();
    for (const Overlay* overlay : graph_.outermost()) AddOverlay(*overlay);
    failures_.AddNotes(inputs_.options.mode == LoadMode::kAllAsApplied
                           ? ", so the patches there are left out"
                           : ", so only what no patch could change is denied there",
                       inputs_.notes);
    AddRest();
    return std::move(groups_);
  }

 private:
  // Flux and Argo CD often add nothing but a namespace, which needs no renderer.
  bool NeedsRendering(const Overlay& overlay) const {
    const Kustomization& own = *overlay.kustomization;
    const bool adds_nothing = overlay.sync != nullptr && own.patches.empty() && own.components.empty() &&
                              !own.changes_metadata && overlay.sync->kustomization["replicas"].is_null() &&
                              overlay.sync->post_build.is_null();
    return overlay.matters && own.is_given && !own.is_component && !adds_nothing &&
           (inputs_.edited.empty() || overlay.is_edited);
  }

  std::string_view Obstacle(const Overlay& overlay) const {
    if (!may_render_) return kRenderingIsOff;
    if (command_.empty()) return "neither kustomize nor kubectl is on PATH";
    const auto failed = errors_.find(&overlay);
    return failed != errors_.end() ? failed->second : overlay.obstacle;
  }

  // Renders the outermost overlays that have not failed yet.
  void RenderOutermost() {
    std::set<const Overlay*> wanted;
    for (const Overlay* start : graph_.outermost()) {
      WalkOverlays(*start, [&](const Overlay& overlay) {
        if (!NeedsRendering(overlay) || !Obstacle(overlay).empty()) return overlay.matters;
        if (!rendered_.contains(&overlay)) wanted.insert(&overlay);
        return false;
      });
    }
    const std::vector<const Overlay*> overlays(wanted.begin(), wanted.end());
    std::vector<std::optional<Result<KustomizeOutput>>> outputs(overlays.size());
    RenderInParallel(overlays.size(), [&](size_t index) {
      outputs[index] = RunKustomize(command_, *overlays[index], graph_, inputs_);
    });
    for (size_t index = 0; index < overlays.size(); ++index) {
      if (Result<KustomizeOutput>& output = *outputs[index]) {
        rendered_[overlays[index]] = std::move(output->resources);
        inputs_.derived.push_back(std::move(output->read));
      } else {
        errors_[overlays[index]] = output.error().message;
      }
    }
  }

  void AddOverlay(const Overlay& outermost) {
    Group& group = groups_.emplace_back(Group{.type = Group::Type::kOverlay, .folder = outermost.folder});
    if (outermost.sync != nullptr) group.owner = outermost.sync->owner;
    const bool lacks_variables = outermost.sync != nullptr && outermost.sync->post_build.is_object() &&
                                 !rendered_.contains(&outermost);
    std::vector<const Patch*> unapplied;
    std::map<const Overlay*, NamespaceRule> namespaces;
    bool is_noted = false;
    WalkOverlays(outermost, [&](const Overlay& overlay) {
      if (const auto output = rendered_.find(&overlay); output != rendered_.end()) {
        for (const Resource& resource : output->second) {
          NamespaceRule rule = namespaces[&overlay];
          rule.fallback = rule.Inside(overlay).fallback;
          rule.Apply(group.resources.emplace_back(resource));
        }
        return false;
      }
      if (NeedsRendering(overlay) && !Obstacle(overlay).empty() && !std::exchange(is_noted, true) &&
          noted_.insert(&overlay).second)
        failures_.Add(overlay.name, std::string(Obstacle(overlay)));
      const NamespaceRule rule = namespaces[&overlay].Inside(overlay);
      for (const Overlay* inner : overlay.included) namespaces.emplace(inner, rule);
      AddAsWritten(*overlay.kustomization, rule, group);
      for (const Patch& patch : overlay.kustomization->patches) unapplied.push_back(&patch);
      return true;
    });
    for (Resource& resource : group.resources) {
      const ObjectKey& key = resource.written != nullptr ? resource.written->key : resource.key;
      resource.may_be_patched =
          (lacks_variables && !resource.manifest->filled.empty()) ||
          std::ranges::any_of(unapplied, [&](const Patch* patch) { return patch->MayChange(key); });
    }
    WalkOverlays(outermost, [&](const Overlay& overlay) {
      for (const Patch& patch : overlay.kustomization->patches) group.patches.push_back(&patch);
      listed_.insert(overlay.kustomization->resources.begin(), overlay.kustomization->resources.end());
      return true;
    });
  }

  void AddAsWritten(const Kustomization& kustomization, const NamespaceRule& rule, Group& group) const {
    group.may_be_renamed = group.may_be_renamed || kustomization.changes_metadata;
    for (const std::string& file : kustomization.resources) {
      for (const Manifest& manifest : graph_.ManifestsOf(file)) {
        if (!IsLocalConfig(manifest))
          rule.Apply(group.resources.emplace_back(Resource{&manifest, manifest.key, &manifest}));
      }
    }
  }

  bool IsAmongKustomizations(std::string path) const {
    const Kustomizations& all = inputs_.repository->kustomizations;
    while (!all.empty() && path.size() > 1) {
      if (all.contains(path = ParentPath(path))) return true;
    }
    return false;
  }

  // Such as one that is commented out of its kustomization, or is meant for `kubectl patch`.
  bool IsStrayPatch(const Manifest& manifest) {
    if (manifest.named || inputs_.options.mode == LoadMode::kAsWritten || !LacksTarget(manifest))
      return false;
    if (!whole_objects_) {
      whole_objects_.emplace();
      for (const Manifest& each : inputs_.manifests) {
        if (!LacksTarget(each)) whole_objects_->emplace(each.key.kind, each.key.name);
      }
    }
    return whole_objects_->contains({manifest.key.kind, manifest.key.name}) ||
           IsAmongKustomizations(inputs_.PathOf(manifest.source));
  }

  void AddRest() {
    Group rest{.type = Group::Type::kPlain};
    const Source* unlisted_file = nullptr;
    for (const Manifest& manifest : inputs_.manifests) {
      const std::string& path = inputs_.PathOf(manifest.source);
      if (listed_.contains(path)) continue;
      if (IsStrayPatch(manifest)) {
        inputs_.unchecked.insert(manifest.source->name());
        continue;
      }
      const bool is_unlisted = !manifest.named && IsAmongKustomizations(path);
      if (is_unlisted && std::exchange(unlisted_file, manifest.source) != manifest.source)
        groups_.push_back({.type = Group::Type::kUnlisted});
      (is_unlisted ? groups_.back() : rest).resources.push_back({&manifest, manifest.key, &manifest});
    }
    groups_.push_back(std::move(rest));
  }

  Inputs& inputs_;
  OverlayGraph graph_;
  bool may_render_;
  std::vector<std::string> command_;
  std::map<const Overlay*, std::vector<Resource>> rendered_;
  std::map<const Overlay*, std::string> errors_;
  std::set<const Overlay*> noted_;
  RenderFailures failures_;
  std::set<std::string_view> listed_;
  std::optional<std::set<std::pair<std::string_view, std::string_view>>> whole_objects_;  // Kinds and names.
  std::vector<Group> groups_;
};

}  // namespace

std::vector<Group> GroupManifests(Inputs& inputs, bool may_render) {
  return Grouper(inputs, may_render).Run();
}

}  // namespace scalegate::lint
