#include "cluster/client/watched_kinds.h"

#include <algorithm>

namespace scalegate::cluster {

std::vector<std::reference_wrapper<const KindInfo>> WatchedKinds() {
  std::vector<std::reference_wrapper<const KindInfo>> kinds;
  for (const KindInfo& kind : AllKinds()) {
    if (kind.caching != Caching::kNone) kinds.emplace_back(kind);
  }
  // Workloads and namespaces come before the objects that are judged against them.
  std::stable_partition(kinds.begin(), kinds.end(), [](const KindInfo& kind) { return !kind.judged; });
  return kinds;
}

const KindInfo* FindWatchedKind(const ObjectKey& key) {
  const std::optional<Kind> kind = FindKind(key.group, key.kind);
  return kind && Info(*kind).caching != Caching::kNone ? &Info(*kind) : nullptr;
}

ResourcePath PathOf(const KindInfo& kind, std::string_view ns, std::string_view name) {
  return {std::string(kind.api_version), std::string(kind.plural), std::string(kind.namespaced ? ns : ""),
          std::string(name)};
}

}  // namespace scalegate::cluster
