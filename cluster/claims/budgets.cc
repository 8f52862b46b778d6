#include "cluster/claims/budgets.h"

#include <algorithm>

#include <fmt/core.h>

#include "cluster/claims/claimant_fate.h"
#include "cluster/client/watched_kinds.h"
#include "inventory/ceiling.h"
#include "telemetry/log.h"

namespace scalegate::cluster {
namespace {

using Status = ClaimOutcome::Status;

// With less, a request that has queued would spend its turn only to time out.
constexpr std::chrono::milliseconds kLeastTimeForTurn{500};
// Each needs a connection of its own.
constexpr size_t kMaxReplays = 16;

telemetry::Counter& OutcomeCounter(telemetry::Metrics& metrics, Status status) {
  return metrics.GetCounter("scalegate_budget_claims_total",
                            "Attempts to claim a part of a namespace's budget.", {{"result", Name(status)}});
}

ClaimOutcome Contended() {
  return {.status = Status::kPending, .cause = "too many others are claiming a part of it"};
}

// A workload counts once, at its highest ceiling.
class Sum {
 public:
  void Add(const inventory::Scaler& scaler) {
    total_ = With(scaler);
    highest_[scaler.target] = std::max(highest_[scaler.target], scaler.ceiling);
  }
  int64_t With(const std::optional<inventory::Scaler>& scaler) const {
    if (!scaler) return total_;
    const auto found = highest_.find(scaler->target);
    return total_ + std::max<int64_t>(scaler->ceiling - (found == highest_.end() ? 0 : found->second), 0);
  }

 private:
  std::map<ObjectKey, int64_t> highest_;
  int64_t total_ = 0;
};

// A namespace's scalers, as the API server lists them.
struct Listing {
  Sum others;
  std::optional<inventory::Scaler> self;  // As it is stored.
  std::map<ObjectKey, Value> metadata;    // Its keys say which objects' metadata is wanted.
  std::string error;
};

awaitable<void> ListKind(Api& api, const KindInfo& kind, const ObjectKey& self, Listing& listing,
                         Deadline deadline) {
  ApiRequest request{.path = PathOf(kind, self.ns), .deadline = deadline};
  request.on_item = [&](const Value& object) {
    const ObjectKey key = KeyOf(kind.kind, object);
    if (const auto wanted = listing.metadata.find(key); wanted != listing.metadata.end()) {
      const Value& metadata = object["metadata"];
      wanted->second = Object{{"uid", metadata["uid"]}, {"resourceVersion", metadata["resourceVersion"]}};
    }
    const std::optional<inventory::Scaler> scaler =
        inventory::CountedScaler(Subject(kind.kind, key.ns, object));
    if (scaler && key == self) listing.self = scaler;
    if (scaler && key != self) listing.others.Add(*scaler);
  };
  const ApiReply reply = co_await api.List(request);
  if (!reply.ok() && !reply.not_found())
    listing.error = fmt::format("listing {} failed: {}", request.path.ResourceName(), reply.error);
}

awaitable<Listing> ListScalers(Api& api, const ObjectKey& self, const std::vector<Claimant>& claimants,
                               Deadline deadline) {
  Listing listing;
  for (const Claimant& claimant : claimants) listing.metadata[claimant.scaler.key];
  std::vector<awaitable<void>> lists;
  for (const KindInfo& kind : WatchedKinds()) {
    if (!kind.scaler.max.empty()) lists.push_back(ListKind(api, kind, self, listing, deadline));
  }
  co_await WhenAll(std::move(lists));
  co_return listing;
}

// Drops the claimants that were stored, perhaps to be deleted again. True if there were any.
awaitable<bool> DropEverStored(Api& api, std::vector<Claimant>& claimants, Deadline deadline) {
  std::vector<std::optional<bool>> stored(std::min(claimants.size(), kMaxReplays));
  std::vector<awaitable<void>> replays;
  for (size_t i = 0; i < stored.size(); ++i)
    replays.push_back(StoreResult(WasEverStored(api, claimants[i], deadline), stored[i]));
  co_await WhenAll(std::move(replays));
  for (size_t i = stored.size(); i-- > 0;) {
    if (stored[i] == true) claimants.erase(claimants.begin() + static_cast<ptrdiff_t>(i));
  }
  co_return std::ranges::count(stored, true) > 0;
}

}  // namespace

Budgets::Budgets(Api& api, std::string ns, const inventory::Inventory& cache, telemetry::Metrics& metrics)
    : api_(api), leases_(api, std::move(ns)), cache_(cache), metrics_(metrics) {
  for (const Status status : kClaimStatuses) OutcomeCounter(metrics, status);
}

awaitable<ClaimOutcome> Budgets::Reserve(BudgetRequest request, std::string absent_at, Deadline deadline) {
  const std::string& ns = request.scaler.key.ns;
  std::deque<Event>& turns = turns_[ns];
  Event& turn = turns.emplace_back();
  const bool is_queued = turns.size() > 1;
  if (is_queued) {
    co_await turn.Wait();
  }

  Claimant self{request};
  if (IsCreate(self)) self.absent_at = std::move(absent_at);
  ClaimOutcome outcome = Contended();
  try {
    if (!is_queued || api_.Now() + kLeastTimeForTurn < deadline) {
      outcome = co_await Acquire(request, self, deadline);
    }
  } catch (const std::exception& error) {
    outcome = {.cause = InternalError(error)};
  }
  if (outcome.status == Status::kFailed && api_.Now() >= deadline) {
    outcome.is_overloaded = true;
    if (is_queued) outcome = Contended();
  }
  turns.pop_front();
  if (turns.empty()) {
    turns_.erase(ns);
  } else {
    turns.front().Set();
  }
  OutcomeCounter(metrics_, outcome.status).Increment();
  if (outcome.status == Status::kFailed)
    telemetry::LogWarning("cannot claim a budget", {{"namespace", ns}, {"error", outcome.cause}});
  co_return outcome;
}

void Budgets::Release(const Executor& executor, ClaimRequest request, WallTime time) const {
  ObjectKey subject = BudgetKey(request.scaler.key.ns);
  leases_.Withdraw(executor, std::move(subject), {std::move(request), time});
}

awaitable<ClaimOutcome> Budgets::Acquire(const BudgetRequest& request, Claimant& self, Deadline deadline) {
  const ObjectKey subject = BudgetKey(self.scaler.key.ns);
  while (api_.Now() < deadline) {
    Result<ClaimRecord> record = co_await leases_.Read(subject, deadline);
    if (!record) co_return ClaimOutcome{.cause = record.error().message};
    // These are stored by now or never will be. The total includes them either way.
    std::erase_if(record->claimants,
                  [&](const Claimant& other) { return api_.WallNow() - other.time > kWriteWindow; });
    // The cache has all that a swept Lease had, and the writes that took no claim.
    const int64_t bound = std::max(record->total, cache_.NamespaceReplicas(subject.ns));
    if (record->total_is_complete && bound <= request.budget - request.increase &&
        record->claimants.size() < kMaxBudgetClaimants) {
      record->total = bound + request.increase;
    } else {
      ClaimOutcome outcome = co_await Recount(*record, request, deadline);
      if (outcome.status != Status::kGranted) co_return outcome;
    }
    const Result<bool> written = co_await leases_.Add(*record, self, std::vector<Claimant>(), deadline);
    if (!written) co_return ClaimOutcome{.cause = written.error().message};
    if (*written) co_return ClaimOutcome{.status = Status::kGranted, .time = self.time};
  }
  co_return Contended();
}

awaitable<ClaimOutcome> Budgets::Recount(ClaimRecord& record, const BudgetRequest& request,
                                         Deadline deadline) {
  const inventory::Scaler& self = request.scaler;
  std::vector<Claimant>& pending = record.claimants;
  for (bool may_replay = true;; may_replay = false) {
    Listing listing = co_await ListScalers(api_, self.key, pending, deadline);
    if (!listing.error.empty()) co_return ClaimOutcome{.cause = listing.error, .is_overloaded = true};
    Sum& sum = listing.others;
    // A namespace that is over its budget may stay so. Pending writes must not raise that allowance.
    const int64_t allowed = std::max(request.budget, sum.With(listing.self));
    const auto fits = [&] { return sum.With(self) <= allowed; };
    if (!fits()) co_return ClaimOutcome{.status = Status::kHeld, .total = sum.With(self)};

    std::erase_if(
        pending, [&](const Claimant& other) { return IsSettled(other, listing.metadata[other.scaler.key]); });
    // Only one state of this object is stored at a time, so its other states do not count against it.
    for (const Claimant& other : pending) {
      if (other.scaler.key != self.key) sum.Add(other.scaler);
    }
    if (fits() && pending.size() < kMaxBudgetClaimants) {
      for (const Claimant& other : pending) sum.Add(other.scaler);
      sum.Add(self);
      record.total = sum.With(listing.self);
      record.total_is_complete = true;
      co_return ClaimOutcome{Status::kGranted};
    }
    // One that was stored may have been stored only just now, so they are listed once more.
    bool dropped = false;
    if (may_replay) {
      dropped = co_await DropEverStored(api_, pending, deadline);
    }
    if (!dropped) break;
  }
  co_return ClaimOutcome{
      .status = Status::kPending,
      .cause = fmt::format("pending writes have reserved the remaining budget; if they are not stored, their "
                           "claims lapse within {} s",
                           kWriteWindow.count())};
}

}  // namespace scalegate::cluster
