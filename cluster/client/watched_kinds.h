#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "cluster/client/api_types.h"
#include "resources/kinds.h"

namespace scalegate::cluster {

// The kinds that the cache holds in full.
std::vector<std::reference_wrapper<const KindInfo>> WatchedKinds();
const KindInfo* FindWatchedKind(const ObjectKey& key);

// One object, or without a name a list. Ignores `ns` for a cluster-scoped kind.
ResourcePath PathOf(const KindInfo& kind, std::string_view ns = "", std::string_view name = "");

}  // namespace scalegate::cluster
