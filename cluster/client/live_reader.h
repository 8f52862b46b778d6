#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cluster/client/api.h"
#include "cluster/client/memory_pool.h"
#include "cluster/client/watched_kinds.h"
#include "inventory/cluster_view.h"
#include "telemetry/metrics.h"

namespace scalegate::cluster {

// Reads from the API server what a review could not take from the cache. Used on the API's thread.
class LiveReader {
 public:
  LiveReader(Api& api, telemetry::Metrics& metrics);

  // Makes the reads concurrently, and records each in the view as refreshed or unreadable. `memory`
  // pays for all that the view holds.
  awaitable<void> ReadLive(std::vector<inventory::Read> reads, inventory::ClusterView& view,
                           MemoryPool::Share& memory, Deadline deadline);

 private:
  class Answer;

  struct KnownKind {
    inventory::ApiResource resource;
    Deadline until;
  };

  awaitable<void> ReadOne(inventory::Read read, inventory::ClusterView& view, MemoryPool::Share& memory,
                          Deadline deadline);
  // Each returns false if it could not tell, and leaves its result empty if there is no such thing.
  awaitable<bool> ReadKind(ObjectKey key, std::optional<inventory::ApiResource>& resource, Deadline deadline);
  awaitable<bool> ReadWatched(const KindInfo& kind, const inventory::Read& read, Answer& answer,
                              Deadline deadline);
  awaitable<bool> ReadOtherWorkload(const inventory::Read& read, Answer& answer, Deadline deadline);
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
