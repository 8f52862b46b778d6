#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cluster/client/api.h"
#include "cluster/client/watched_kinds.h"
#include "inventory/cluster_view.h"
#include "telemetry/metrics.h"

namespace scalegate::cluster {

// Reads from the API server what a review could not take from the cache. Used on the API's thread.
class LiveReader {
 public:
  LiveReader(Api& api, telemetry::Metrics& metrics);

  // Makes the reads concurrently, and records each in the view as refreshed or unreadable.
  awaitable<void> ReadLive(std::vector<inventory::Read> reads, inventory::ClusterView& view,
                           Deadline deadline);

 private:
  // Nothing if it could not be read, and empty if it is absent.
  using Summaries = std::optional<std::vector<inventory::Summary>>;

  struct KnownKind {
    inventory::ApiResource resource;
    Deadline until;
  };

  awaitable<void> ReadOne(inventory::Read read, inventory::ClusterView& view, Deadline deadline);
  awaitable<Summaries> ReadKind(ObjectKey key, Deadline deadline);
  // Sets `whole` if it reads one object.
  awaitable<Summaries> ReadWatched(const KindInfo& kind, const ObjectKey& key, Value& whole,
                                   Deadline deadline);
  awaitable<Summaries> ReadOtherWorkload(const inventory::Read& read, Deadline deadline);
  // Counts and logs the reply. True if it says either what exists or that nothing does.
  bool IsConclusive(const ResourcePath& path, const ApiReply& reply);

  Api& api_;
  telemetry::Counter& found_;
  telemetry::Counter& absent_;
  telemetry::Counter& forbidden_;
  telemetry::Counter& failed_;
  // Only kinds that are valid targets, so that no finding rests on an old answer.
  std::map<ObjectKey, KnownKind> known_kinds_;
  std::set<std::string> logged_as_forbidden_;
  Deadline next_failure_log_;
};

}  // namespace scalegate::cluster
