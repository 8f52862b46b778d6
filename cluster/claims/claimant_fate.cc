#include "cluster/claims/claimant_fate.h"

#include <algorithm>

#include "cluster/client/watched_kinds.h"

namespace scalegate::cluster {
namespace {

constexpr std::chrono::seconds kReplayLength{1};  // The least that can be asked for.
constexpr std::chrono::seconds kReplayTimeout{4};

// A claimant without a uid stands for any object of its name.
bool IsObjectOf(const Claimant& claimant, const Value& metadata) {
  return claimant.uid.empty() || claimant.uid == metadata["uid"].string();
}

}  // namespace

bool IsSettled(const Claimant& claimant, const Value& metadata) {
  if (IsCreate(claimant)) return !metadata.is_null() && IsObjectOf(claimant, metadata);
  // An update replaces one version only. For any other it passes through admission, and claims, again.
  return metadata["resourceVersion"].string() != claimant.replaced_version;
}

// A 404 cannot tell "deleted" from "not yet", but the API server's recent history can. It is asked, and not
// our own watch, because this replica may lag or may have started since.
awaitable<bool> WasEverStored(Api& api, const Claimant& claimant, Deadline deadline) {
  if (claimant.absent_at.empty()) co_return false;
  const ObjectKey& key = claimant.scaler.key;
  ApiRequest request = WatchRequest(PathOf(*FindWatchedKind(key), key.ns), claimant.absent_at, kReplayLength);
  request.SelectName(key.name);
  request.deadline = std::min(deadline, api.Now() + kReplayTimeout);
  bool seen = false;
  request.on_event = [&](const Value& event) {
    seen = event["type"].string() == "ADDED" && IsObjectOf(claimant, event["object"]["metadata"]);
    return !seen;
  };
  co_await api.Send(std::move(request));
  co_return seen;
}

}  // namespace scalegate::cluster
