#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "lint/input/manifests.h"
#include "lint/render/gitops.h"

namespace scalegate::lint {

// A kustomization of the repository, or the one that Flux or Argo CD puts around a folder.
struct Overlay {
  std::string name;
  std::string folder;
  const Kustomization* kustomization;
  const Sync* sync = nullptr;
  std::vector<const Overlay*> included{};

  // These also cover what it includes, at any depth.
  bool matters = false;  // It holds a judged object, a scaler's target, or a release of a chart at hand.
  bool reads_outside = false;  // It names a file outside its own folder.
  bool is_edited = false;
  std::string obstacle{};
  int64_t depth = 1;
  int64_t inclusions = 1;
};

// Which overlays include which. It borrows the inputs, and adds an error to them for each cycle.
class OverlayGraph {
 public:
  explicit OverlayGraph(Inputs& inputs);

  // Those that no other includes, and one of each cycle that none of those reaches.
  const std::vector<const Overlay*>& outermost() const { return outermost_; }
  // In order. None for a file that was not read.
  std::span<const Manifest> ManifestsOf(const std::string& path) const;

 private:
  void AddSync(const Sync& sync);
  void ListPlainFolder(const Sync& sync, Kustomization& into) const;
  void Link(Overlay& overlay);
  void Survey(Overlay& start, std::map<const Overlay*, bool>& finished);
  void Summarize(Overlay& overlay) const;
  bool Matters(const Manifest& manifest) const;

  Inputs& inputs_;
  std::map<std::string_view, std::span<const Manifest>> files_;
  std::set<std::string> target_names_;
  std::vector<Sync> syncs_;
  std::list<Overlay> overlays_;
  std::map<std::string_view, Overlay*> by_folder_;
  std::vector<const Overlay*> outermost_;
};

// Visits `start` and what it includes, outer ones first and each once. `visit` returns whether to go inside.
void WalkOverlays(const Overlay& start, const std::function<bool(const Overlay&)>& visit);

}  // namespace scalegate::lint
