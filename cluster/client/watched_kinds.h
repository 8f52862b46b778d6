#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cluster/client/api_types.h"
#include "resources/kinds.h"

namespace scalegate::cluster {

// A kind that the cache holds in full.
struct WatchedKind {
  std::string api_version;
  std::string_view name;
  std::string_view plural;
  bool namespaced;
  // Without it, a second scaler or a breach of policy would pass unnoticed. Other kinds can be read live.
  bool essential;

  ResourcePath Path(std::string_view ns = "", std::string_view object = "") const;
  ObjectKey KeyOf(const Value& object) const;
};

std::span<const WatchedKind> WatchedKinds();
const WatchedKind* FindWatchedKind(const ObjectKey& key);

}  // namespace scalegate::cluster
