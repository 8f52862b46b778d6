#include "cluster/client/watched_kinds.h"

#include <vector>

namespace scalegate::cluster {
namespace {

std::vector<WatchedKind> ListKinds() {
  std::vector<WatchedKind> kinds = {
      {"apps/v1", "Deployment", "deployments", true, false},
      {"apps/v1", "StatefulSet", "statefulsets", true, false},
      {"v1", "LimitRange", "limitranges", true, false},
      {"v1", "ResourceQuota", "resourcequotas", true, false},
      {"v1", "Namespace", "namespaces", false, false},
      {"v1", "Node", "nodes", false, false},
  };
  for (const KindInfo& info : JudgedKinds()) {
    const bool essential = info.kind != Kind::kScaledJob && info.kind != Kind::kTriggerAuthentication &&
                           info.kind != Kind::kClusterTriggerAuthentication;
    kinds.push_back({std::string(info.group).append("/").append(info.version), info.name, info.plural,
                     info.namespaced, essential});
  }
  return kinds;
}

}  // namespace

ResourcePath WatchedKind::Path(std::string_view ns, std::string_view object) const {
  return {api_version, std::string(plural), std::string(namespaced ? ns : ""), std::string(object)};
}

ObjectKey WatchedKind::KeyOf(const Value& object) const {
  const Value& metadata = object["metadata"];
  return {std::string(GroupOf(api_version)), std::string(name), std::string(metadata["namespace"].string()),
          std::string(metadata["name"].string())};
}

std::span<const WatchedKind> WatchedKinds() {
  static const auto* const kinds = new std::vector<WatchedKind>(ListKinds());
  return *kinds;
}

const WatchedKind* FindWatchedKind(const ObjectKey& key) {
  for (const WatchedKind& kind : WatchedKinds()) {
    if (kind.name == key.kind && GroupOf(kind.api_version) == key.group) return &kind;
  }
  return nullptr;
}

}  // namespace scalegate::cluster
