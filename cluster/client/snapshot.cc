#include "cluster/client/snapshot.h"

#include <fmt/core.h>

#include "cluster/client/watched_kinds.h"

namespace scalegate::cluster {

Result<Snapshot> ListCluster(BlockingClient& client, const SnapshotOptions& options,
                             inventory::Inventory& inventory) {
  Snapshot snapshot;
  for (const KindInfo& kind : WatchedKinds()) {
    const ResourcePath path = PathOf(kind, options.ns);
    if (options.on_resource) options.on_resource(path.ResourceName());
    const ApiReply reply = client.List(path, kind.name, [&](Value object) {
      const ObjectKey key = KeyOf(kind.kind, object);
      inventory.Put(key, object);
      if (options.on_object) options.on_object(key, std::move(object));
    });
    // Every cluster has the core group, so a server that lacks it is something else.
    const bool not_installed = reply.not_found() && !GroupOf(kind.api_version).empty();
    if (reply.forbidden()) {
      snapshot.forbidden.push_back(path.ResourceName());
    } else if (!reply.ok() && !not_installed) {
      return Error{fmt::format("cannot list {}: {}", path.ResourceName(), reply.error)};
    }
  }
  return snapshot;
}

}  // namespace scalegate::cluster
