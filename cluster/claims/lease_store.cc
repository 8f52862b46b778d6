#include "cluster/claims/lease_store.h"

#include <fmt/core.h>

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;

constexpr auto kFirstWithdrawalPause = 200ms;
constexpr auto kWithdrawalTimeout = 10s;

}  // namespace

awaitable<Result<ClaimRecord>> LeaseStore::Read(ObjectKey subject, Deadline deadline) const {
  const ResourcePath path = LeasePath(ns_, LeaseName(subject));
  const ApiReply reply = co_await api_.Get(path, deadline);
  if (reply.not_found()) co_return ClaimRecord{subject};
  if (!reply.ok()) co_return Error{"reading its Lease failed: " + reply.error};
  if (api_.WallNow() - LastClaimed(reply.body) > kClaimRetention) {
    co_return ClaimRecord{.subject = subject,
                          .version = std::string(reply.body["metadata"]["resourceVersion"].string())};
  }
  std::optional<ClaimRecord> record = ReadLease(reply.body, subject);
  if (record) co_return *std::move(record);
  co_return Error{
      fmt::format("its Lease {}/{} is not in a format that this version can read", ns_, path.name)};
}

awaitable<ApiReply> LeaseStore::Write(ClaimRecord& record, Deadline deadline) const {
  record.renewed = api_.WallNow();
  const Result<Value> lease = MakeLease(record);
  if (!lease) co_return ApiReply{.error = lease.error().message, .was_sent = false};
  const bool is_new = record.version.empty();
  const ResourcePath path = LeasePath(ns_, is_new ? "" : LeaseName(record.subject));
  const char* const method = is_new ? "POST" : "PUT";
  co_return co_await api_.Write(method, path, *lease, deadline);
}

awaitable<Result<bool>> LeaseStore::Add(ClaimRecord record, Claimant& claimant,
                                        std::vector<Claimant> superseded, Deadline deadline) const {
  claimant.time = std::chrono::floor<std::chrono::microseconds>(api_.WallNow());  // As it is stored.
  record.claimants.push_back(claimant);
  const ApiReply written = co_await Write(record, deadline);
  const bool was_swept = !record.version.empty() && written.not_found();
  if (written.ok() || written.conflict() || was_swept) co_return written.ok();
  const Executor executor = co_await boost::asio::this_coro::executor;
  if (written.in_doubt()) Withdraw(executor, record.subject, claimant, std::move(superseded));
  co_return Error{"writing its Lease failed: " + written.error};
}

void LeaseStore::Withdraw(const Executor& executor, ObjectKey subject, Claimant claimant,
                          std::vector<Claimant> superseded) const {
  Spawn(executor, KeepWithdrawing(*this, std::move(subject), std::move(claimant), std::move(superseded)));
}

// The Lease is written even if it lacks the claimant. Every write is conditional, so a late one then
// conflicts.
awaitable<void> LeaseStore::KeepWithdrawing(LeaseStore store, ObjectKey subject, Claimant claimant,
                                            std::vector<Claimant> superseded) {
  Api& api = store.api_;
  const auto is_withdrawn = [&](const Claimant& each) {
    return each.scaler.key == claimant.scaler.key && each.time == claimant.time;
  };
  for (auto pause = kFirstWithdrawalPause; api.WallNow() - claimant.time < kWriteWindow; pause *= 2) {
    const Deadline deadline = api.Now() + kWithdrawalTimeout;
    Result<ClaimRecord> record = co_await store.Read(subject, deadline);
    if (record) {
      std::vector<Claimant>& claimants = record->claimants;
      if (std::erase_if(claimants, is_withdrawn) > 0)
        claimants.insert(claimants.begin(), superseded.begin(), superseded.end());
      const ApiReply written = co_await store.Write(*record, deadline);
      if (written.ok()) break;
    }
    const bool running = co_await api.Sleep(Jitter(pause));
    if (!running) break;
  }
}

}  // namespace scalegate::cluster
