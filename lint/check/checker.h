#pragma once

#include <string>
#include <vector>

#include "lint/check/checked_object.h"
#include "lint/input/manifests.h"
#include "lint/input/settings.h"

namespace scalegate::lint {

struct CheckOptions {
  const triggers::ScalerCatalog& catalog;
  KedaVersion keda{};
  Severities severities{};
  // The release that the repository runs now, if known. An edit must hold on it as well as on `keda`.
  std::optional<KedaRelease> running{};
  RenderSettings render{};
};

// One for each manifest of a judged kind, in order, and then for each that a chart makes. The others are the
// cluster. An object that several kustomizations hold has the findings of them all. The inputs keep what is
// rendered, and get notes on what could not be judged.
std::vector<CheckedObject> CheckManifests(Inputs& inputs, const CheckOptions& options);

}  // namespace scalegate::lint
