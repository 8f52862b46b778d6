#include "cluster/claims/claims.h"

#include <algorithm>

#include <fmt/core.h>

#include "cluster/cache/watch_cache.h"
#include "cluster/claims/claimant_fate.h"
#include "cluster/client/watched_kinds.h"
#include "inventory/scalers.h"
#include "telemetry/log.h"

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;
using Status = ClaimOutcome::Status;

static_assert(kClaimRetention > kWriteWindow + kMaxCacheLag);

// Each lost round means that another claimant won it, and only a chain can win more than one.
constexpr int kMaxRounds = 8;

constexpr auto kSweepInterval = 60s;
constexpr auto kSweepRequestTimeout = 30s;

telemetry::Counter& OutcomeCounter(telemetry::Metrics& metrics, Status status) {
  return metrics.GetCounter("scalegate_claims_total", "Attempts to claim a workload for a scaler.",
                            {{"result", Name(status)}});
}

ClaimOutcome Failed(std::string_view action, const ApiReply& reply) {
  return {.status = Status::kFailed, .cause = fmt::format("{} failed: {}", action, reply.error)};
}

ClaimOutcome Overloaded() { return {.cause = "too many others are claiming it", .is_overloaded = true}; }

ClaimOutcome Pending(const Claimant& rival, WallTime now) {
  const auto left = std::chrono::ceil<std::chrono::seconds>(rival.time + kWriteWindow - now);
  return {Status::kPending, rival.scaler.key,
          fmt::format(
              "{} was just allowed to scale it and may yet be stored; if it is not, its claim lapses in {} s",
              rival.scaler.key.ToString(), left.count())};
}

// The stored object as a scaler of the claimant's workload, if it is one.
std::optional<inventory::Scaler> AsScaler(const Claimant& claimant, const Value& object) {
  const std::optional<inventory::Summary> summary = inventory::Summarize(claimant.scaler.key, object);
  const inventory::Scaler* scaler = summary ? std::get_if<inventory::Scaler>(&*summary) : nullptr;
  if (scaler == nullptr || scaler->target != claimant.scaler.target) return std::nullopt;
  return *scaler;
}

}  // namespace

Claims::Claims(Api& api, std::string ns, telemetry::Metrics& metrics)
    : api_(api),
      leases_(api, std::move(ns)),
      metrics_(metrics),
      swept_(metrics.GetCounter("scalegate_claims_swept_total", "Old claims deleted.")) {
  for (const Status status : kClaimStatuses) OutcomeCounter(metrics, status);
}

awaitable<ClaimOutcome> Claims::Take(ClaimRequest request, std::string absent_at, Deadline deadline) {
  Claimant self{std::move(request)};
  if (IsCreate(self)) self.absent_at = std::move(absent_at);
  ClaimOutcome outcome;
  try {
    outcome = co_await Acquire(self, deadline);
  } catch (const std::exception& error) {
    outcome.cause = InternalError(error);
  }
  OutcomeCounter(metrics_, outcome.status).Increment();
  if (outcome.status == Status::kFailed) {
    const ObjectKey& key = self.scaler.key;
    telemetry::LogWarning(
        "cannot take a claim",
        {{"kind", key.kind}, {"namespace", key.ns}, {"name", key.name}, {"error", outcome.cause}});
  }
  co_return outcome;
}

awaitable<ClaimOutcome> Claims::Acquire(Claimant& self, Deadline deadline) {
  if (IsCreate(self) && (self.absent_at.empty() || self.uid.empty())) {
    if (EarlyOutcome outcome = co_await CheckIfAlreadyStored(self, deadline)) co_return *outcome;
  }
  Result<ClaimRecord> record =
      ClaimRecord{self.scaler.target};  // Nearly always so, which makes a claim one request.
  for (int round = 0; round < kMaxRounds; ++round) {
    if (round > 0) {
      record = co_await leases_.Read(self.scaler.target, deadline);
    }
    if (!record) co_return ClaimOutcome{.cause = record.error().message};
    std::vector<Claimant>& claimants = record->claimants;
    if (EarlyOutcome outcome = co_await CheckClaimants(claimants, self, deadline)) co_return *outcome;

    // The claim takes the place of earlier ones for the same object.
    const auto same = std::stable_partition(claimants.begin(), claimants.end(), [&](const Claimant& other) {
      return other.scaler.key != self.scaler.key;
    });
    std::vector<Claimant> superseded(same, claimants.end());
    claimants.erase(same, claimants.end());
    if (claimants.size() >= kMaxWorkloadClaimants) co_return Overloaded();
    const Result<bool> written = co_await leases_.Add(*record, self, std::move(superseded), deadline);
    if (!written) co_return ClaimOutcome{.cause = written.error().message};
    if (*written) co_return ClaimOutcome{Status::kGranted};
  }
  co_return Overloaded();
}

// For a create that may be a repeat. If the object is stored already, the API server will refuse this one,
// and a claim for it would outlast the deletion of the real holder. If not, whichever attempt is stored is
// the holder.
awaitable<Claims::EarlyOutcome> Claims::CheckIfAlreadyStored(Claimant& self, Deadline deadline) {
  const ObjectKey& key = self.scaler.key;
  ApiRequest request{.path = PathOf(*FindWatchedKind(key), key.ns), .deadline = deadline};
  request.SelectName(key.name);
  const ApiReply list = co_await api_.Send(std::move(request));
  if (!list.ok() && !list.not_found()) co_return Failed("looking for " + key.ToString(), list);
  const Value& stored = list.body["items"].At(0);
  if (!stored.is_null() && AsScaler(self, stored)) co_return ClaimOutcome{Status::kGranted};
  if (stored.is_null()) self.uid.clear();
  self.absent_at = list.body["metadata"]["resourceVersion"].string();
  co_return std::nullopt;
}

awaitable<Claims::EarlyOutcome> Claims::CheckClaimants(std::vector<Claimant>& claimants, Claimant& self,
                                                       Deadline deadline) {
  const WallTime now = api_.WallNow();
  std::vector<Claimant> kept;
  for (Claimant& other : claimants) {
    if (now - other.time > kClaimRetention) continue;
    EarlyOutcome outcome;
    const inventory::Relation relation = inventory::Relate(self.scaler, other.scaler);
    if (relation == inventory::Relation::kSame && IsCreate(self) && !self.uid.empty()) {
      outcome = co_await CheckIfAlreadyStored(self, deadline);
    } else if (relation == inventory::Relation::kConflict) {
      outcome = co_await CheckRival(other, self, deadline);
    }
    if (outcome) co_return outcome;
    // Asked again, since the stored rival may have been edited into the same chain.
    if (inventory::Relate(self.scaler, other.scaler) != inventory::Relation::kConflict) kept.push_back(other);
  }
  claimants = std::move(kept);
  co_return std::nullopt;
}

// Brings `rival` up to date if it is stored.
awaitable<Claims::EarlyOutcome> Claims::CheckRival(Claimant& rival, const Claimant& self, Deadline deadline) {
  const ObjectKey key = rival.scaler.key;
  const ResourcePath path = PathOf(*FindWatchedKind(key), key.ns, key.name);
  // Taken first: only an absence that is seen after the window has closed is final.
  const WallTime now = api_.WallNow();
  for (bool settled = now - rival.time > kWriteWindow;; settled = true) {
    const ApiReply stored = co_await api_.Get(path, deadline);
    if (!stored.ok() && !stored.not_found()) co_return Failed("reading " + key.ToString(), stored);
    settled = settled || IsSettled(rival, stored.ok() ? stored.body["metadata"] : Value::Null());
    if (std::optional<inventory::Scaler> scaler = stored.ok() ? AsScaler(rival, stored.body) : std::nullopt) {
      if (inventory::Relate(self.scaler, *scaler) == inventory::Relation::kConflict)
        co_return ClaimOutcome{Status::kHeld, key};
      // The stored version gives way, but an update that resumes it may yet land.
      if (!settled && !IsCreate(rival)) co_return Pending(rival, now);
      rival.scaler = std::move(*scaler);
      co_return std::nullopt;
    }
    if (settled) co_return std::nullopt;
    // If it was ever stored, that may have been only just now, so it is read once more.
    const bool was_stored = co_await WasEverStored(api_, rival, deadline);
    if (!was_stored) co_return Pending(rival, now);
  }
}

awaitable<void> Claims::Sweep() {
  const WallTime now = api_.WallNow();
  std::vector<std::pair<std::string, std::string>> expired;  // Names and versions.
  ApiRequest request{.path = LeasePath(leases_.ns())};
  request.AddParameter("labelSelector", kClaimLabel);
  request.on_item = [&](const Value& lease) {
    if (now - LastClaimed(lease) <= kClaimRetention) return;
    expired.emplace_back(lease["metadata"]["name"].string(), lease["metadata"]["resourceVersion"].string());
  };
  ApiReply reply = co_await api_.List(std::move(request));

  // Another replica may get there first, and a Lease that has been claimed again must stay.
  const auto may_continue = [&] { return reply.ok() || reply.not_found() || reply.conflict(); };
  for (size_t i = 0; i < expired.size() && may_continue(); ++i) {
    const ResourcePath path = LeasePath(leases_.ns(), expired[i].first);
    Value options;
    options.Set("preconditions", Value()).Set("resourceVersion", expired[i].second);
    reply = co_await api_.Write("DELETE", path, options, api_.Now() + kSweepRequestTimeout);
    if (reply.ok()) swept_.Increment();
  }
  if (!may_continue() && !reply.interrupted)
    telemetry::LogWarning("cannot sweep claims", {{"error", reply.error}});
}

awaitable<void> Claims::KeepSweeping() {
  for (bool running = true; running;) {
    co_await Sweep();
    running = co_await api_.Sleep(Jitter(kSweepInterval));
  }
}

}  // namespace scalegate::cluster
