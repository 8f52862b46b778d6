#pragma once

#include <string>
#include <string_view>

#include "resources/keda_release.h"

namespace scalegate::cluster {

// The release of KEDA that a cluster runs, and how that is known.
struct DetectedKeda {
  KedaVersion version = KedaVersion::Unknown();
  std::string_view source = "none";  // Or "label", "schema" or "flag".
  std::string detail{};              // For people: the label, or why the release is unknown.

  bool operator==(const DetectedKeda&) const = default;
};

}  // namespace scalegate::cluster
