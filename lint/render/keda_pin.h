#pragma once

#include <optional>
#include <string>

#include "lint/input/manifests.h"
#include "resources/keda_release.h"

namespace scalegate::lint {

struct KedaPin {
  KedaVersion version;  // Unknown if the pins differ in their minor release, or are older than any known.
  std::string note;     // Says where it comes from.
};

// The release of KEDA that the repository installs: by a chart's dependency, a HelmRelease, an Application or
// a kustomization. A range that spans minor releases pins nothing.
std::optional<KedaPin> FindKedaPin(const Inputs& inputs);

}  // namespace scalegate::lint
