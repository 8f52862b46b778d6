#pragma once

#include <string>
#include <vector>

#include "lint/check/checked_object.h"
#include "lint/input/manifests.h"
#include "lint/input/settings.h"

namespace scalegate::lint {

struct CheckOptions {
  const triggers::ScalerCatalog& catalog;
  KedaRelease keda = kDefaultRelease;
  Severities severities{};
  // The release that the repository runs now, if known. An edit must hold on it as well as on `keda`.
  std::optional<KedaRelease> running{};
};

// One for each manifest of a judged kind, in order. The others are the cluster. An object that several
// kustomizations hold has the findings of them all. What could not be judged is added to the inputs' notes.
std::vector<CheckedObject> CheckManifests(Inputs& inputs, const CheckOptions& options);

}  // namespace scalegate::lint
