#pragma once

#include <optional>
#include <string>
#include <vector>

#include "admission/pipeline.h"
#include "lint/check/offline_cluster.h"
#include "lint/input/manifests.h"
#include "lint/input/settings.h"
#include "lint/render/origin.h"

namespace scalegate::lint {

// A manifest and what was found in it. It borrows the manifest.
struct CheckedObject {
  const Manifest* manifest = nullptr;
  std::optional<Value> defaulted{};
  std::vector<Finding> findings{};
  std::vector<Origin> origins{};  // One for each finding if a kustomization or a chart has it, or else none.
  std::vector<std::string> undecided_policies{};  // They need the labels of a Namespace that is not given.

  // The object as it would be stored.
  const Value& stored() const { return defaulted ? *defaulted : manifest->object; }
  bool denied() const;
  // Applies the settings and the manifest's comments. It must have no origins yet.
  void Regrade(const Severities& severities);
};

// Takes a manifest of a judged kind through the server's pipeline, as if it were being created in `ns`.
// It leaves out what a placeholder's value may fix. `running` is as in CheckOptions.
CheckedObject CheckObject(const Manifest& manifest, std::string_view ns, const admission::Settings& settings,
                          OfflineCluster& cluster, std::optional<KedaRelease> running);

// Whether `findings` has one of the same rule, policy and field.
bool HasLike(const std::vector<Finding>& findings, const Finding& finding);

}  // namespace scalegate::lint
