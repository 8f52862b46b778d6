#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "lint/render/group.h"

// What the resources of Flux and Argo CD say about the repository that holds them.
namespace scalegate::lint {

// An Application's one source, or its several.
std::span<const Value> ArgoSources(const Manifest& manifest);
bool IsHelmRelease(const Manifest& manifest);
bool IsFluxKustomization(const Manifest& manifest);

// A folder that a Flux Kustomization or an Argo CD Application applies.
struct Sync {
  const Manifest* owner;
  std::string folder;  // Canonical.
  bool is_recursive;   // For a folder without a kustomization.
  std::string default_namespace;
  Value kustomization;  // What the owner adds, in kustomize's words and with the owner's positions.
  Value post_build{};   // Flux's variables.
};

std::vector<Sync> FindSyncs(const Inputs& inputs);

// A chart of the repository, and values to render it with.
struct ChartRelease {
  std::string chart;          // Its canonical folder.
  std::string description{};  // Such as `HelmRelease "shop"`.
  std::string name{};         // Empty for the chart's own, as is the namespace for the default one.
  std::string ns{};
  std::vector<std::string> files{};        // Canonical, later ones overriding earlier ones.
  Value values{};                          // They override the files.
  std::vector<Document> written_values{};  // Where `values` come from.
  std::vector<std::string> flags{};        // Each a whole argument, such as `--set=a=b`.
  ValuesFrom values_from = ValuesFrom::kRelease;
  const Manifest* owner = nullptr;  // As in Group.
  bool is_incomplete = false;       // It has values or patches that cannot be seen.
};

// None unless it is a HelmRelease or an Application with a chart in the repository. `written` is the same
// object before kustomize.
std::vector<ChartRelease> FindChartReleases(const Manifest& applied, const Manifest& written,
                                            const Inputs& inputs);

// The canonical folders of the repository that the inputs' resources deploy, charts included.
std::set<std::string> FindDeployedFolders(const Inputs& inputs);

// The values that a HelmRelease, an Application or a kustomization holds itself.
std::vector<Document> InlineValues(const Value& object, const Source& source);

// Where Argo CD leaves a workload's replica count alone, even in a sync.
class IgnoredReplicas {
 public:
  explicit IgnoredReplicas(const Inputs& inputs);

  // `folder` is that of the overlay, the chart or the plain file that holds its scaler.
  bool Covers(const ObjectKey& workload, const std::string& folder) const;

 private:
  // By folder. An Application whose folder is not known, such as one of a set, is under the empty one.
  std::multimap<std::string, const Value*> differences_;
};

}  // namespace scalegate::lint
