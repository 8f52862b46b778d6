#include "webhook/reviewer.h"

#include <algorithm>

#include <fmt/core.h>

#include "admission/claims.h"
#include "admission/impact.h"
#include "admission/read_loop.h"
#include "base/wording.h"
#include "cluster/cluster.h"
#include "telemetry/log.h"

namespace scalegate::webhook {
namespace {

telemetry::Gauge& PolicyGauge(telemetry::Metrics& metrics, std::string_view state) {
  return metrics.GetGauge("scalegate_policies", "ScalingPolicies in force, and skipped as invalid.",
                          {{"state", state}});
}

}  // namespace

Reviewer::Reviewer(const triggers::ScalerCatalog& catalog, bool warn_only, cluster::Cluster* cluster,
                   telemetry::Metrics& metrics)
    : catalog_(catalog),
      warn_only_(warn_only),
      cluster_(cluster),
      metrics_(metrics),
      active_policies_(PolicyGauge(metrics, "active")),
      invalid_policies_(PolicyGauge(metrics, "invalid")) {}

void Reviewer::SetPolicies(std::span<const Value> objects) {
  const policy::PolicySet previous = policies();
  policy::PolicySet compiled(objects, previous);
  for (const policy::PolicySet::Skipped& skipped : compiled.skipped()) {
    const auto is_same = [&](const auto& other) {
      return other.name == skipped.name && other.reason == skipped.reason;
    };
    if (std::ranges::any_of(previous.skipped(), is_same)) continue;
    telemetry::LogWarning("skipping an invalid ScalingPolicy",
                          {{"name", skipped.name}, {"error", skipped.reason}});
  }
  const size_t active = compiled.size();
  const size_t invalid = compiled.skipped().size();
  {
    const std::lock_guard lock(mutex_);
    std::swap(policies_, compiled);
  }
  active_policies_.Set(static_cast<double>(active));
  invalid_policies_.Set(static_cast<double>(invalid));
}

void Reviewer::SetKeda(const cluster::DetectedKeda& keda) {
  const std::string release = keda.version.ToString();
  telemetry::Log(keda.version.match == KedaVersion::Match::kKnown ? telemetry::LogLevel::kInfo
                                                                  : telemetry::LogLevel::kWarning,
                 "judging for a KEDA release",
                 {{"release", release}, {"source", keda.source}, {"detail", keda.detail}});
  const std::lock_guard lock(mutex_);
  keda_ = keda.version;
  if (keda_series_ != nullptr) keda_series_->Set(0);
  keda_series_ =
      &metrics_.GetGauge("scalegate_keda_release_info", "1 for the KEDA release that verdicts are for.",
                         {{"release", release}, {"source", keda.source}});
  keda_series_->Set(1);
}

KedaVersion Reviewer::keda() const {
  const std::lock_guard lock(mutex_);
  return keda_;
}

policy::PolicySet Reviewer::policies() const {
  const std::lock_guard lock(mutex_);
  return policies_;
}

// What one request is judged against.
class Reviewer::Review {
 public:
  Review(const Reviewer& reviewer, cluster::Deadline deadline)
      : policies(reviewer.policies()),
        settings{reviewer.catalog_, policies, std::chrono::system_clock::now(), reviewer.warn_only_,
                 reviewer.keda()},
        view(reviewer.cluster_ != nullptr ? reviewer.cluster_->inventory() : reviewer.no_objects_,
             reviewer.cluster_ != nullptr ? Coverage::kCluster : Coverage::kNone),
        cluster_(reviewer.cluster_),
        deadline_(deadline),
        memory_(reviewer.read_memory_) {}

  // Runs the loop until the result rests on nothing that is yet to be read.
  awaitable<void> Settle(admission::ReadLoop& loop) {
    for (auto reads = loop.Next(); cluster_ != nullptr && !reads.empty(); reads = loop.Next()) {
      // A read that hangs costs one rule, but must leave time for the claim.
      const cluster::Deadline now = std::chrono::steady_clock::now();
      co_await cluster_->ReadLive(std::move(reads), view, memory_, now + (deadline_ - now) / 2);
    }
  }

  // The budget comes first: if the workload is then refused, what is left behind can only make others retry.
  awaitable<void> TakeClaims(const admission::Request& request, bool cache_is_current,
                             admission::Verdict& verdict) {
    const auto claim_for = [&](const inventory::Scaler& scaler) {
      return cluster::ClaimRequest{scaler, std::string(request.object["metadata"]["uid"].string()),
                                   std::string(request.old_object["metadata"]["resourceVersion"].string())};
    };
    // The claims of the scalers that a lagging cache has missed may have been swept.
    cluster::ClaimOutcome reserved{.cause = "this replica of scalegate has not caught up with the cluster"};
    cluster::ClaimOutcome claimed = reserved;

    const std::optional<admission::BudgetClaim> budget = admission::FindBudgetClaim(request, settings, view);
    if (budget) {
      const cluster::BudgetRequest reservation{claim_for(budget->scaler), budget->budget.replicas,
                                               budget->increase};
      if (cache_is_current) {
        reserved = co_await cluster_->Reserve(reservation, deadline_);
      }
      if (reserved.status == Status::kHeld) {
        admission::RefuseBudget(request, settings, *budget, reserved.total, verdict);
      } else if (reserved.status != Status::kGranted) {
        verdict.failure = fmt::format("cannot make sure that namespace {} stays within its budget: {}",
                                      Quote(request.ns), reserved.cause);
        verdict.failure_guards_limit = reserved.status == Status::kPending || reserved.is_overloaded;
      }
    }
    if (!verdict.claim || !verdict.allowed() || !verdict.failure.empty()) co_return;

    const cluster::ClaimRequest claim = claim_for(*verdict.claim);
    if (cache_is_current) {
      claimed = co_await cluster_->Claim(claim, deadline_);
    }
    if (claimed.status == Status::kGranted) co_return;
    const ObjectKey* holder = claimed.status == Status::kHeld ? &*claimed.holder : nullptr;
    admission::RefuseClaim(request, settings, view,
                           {holder, claimed.cause, claimed.status == Status::kFailed}, verdict);
    verdict.failure_guards_limit = claimed.is_overloaded;
    if (!verdict.allowed() && reserved.status == Status::kGranted) cluster_->Release(claim, reserved.time);
  }

  const policy::PolicySet policies;
  const admission::Settings settings;
  inventory::ClusterView view;

 private:
  using Coverage = inventory::ClusterView::Coverage;
  using Status = cluster::ClaimOutcome::Status;

  cluster::Cluster* const cluster_;
  const cluster::Deadline deadline_;
  cluster::MemoryPool::Share memory_;
};

awaitable<admission::Mutation> Reviewer::Mutate(const admission::Request& request,
                                                cluster::Deadline deadline) const {
  Review review(*this, deadline);
  admission::Mutation mutation;
  admission::ReadLoop loop(
      [&] { return (mutation = admission::Mutate(request, review.settings, review.view)).reads; });
  co_await review.Settle(loop);
  if (cluster_ != nullptr) admission::NoteFailedReads(request, review.settings, review.view, mutation);
  co_return mutation;
}

awaitable<admission::Verdict> Reviewer::AssessImpact(const admission::Request& request,
                                                     cluster::Deadline deadline) const {
  Review review(*this, deadline);
  admission::Verdict verdict;
  admission::ReadLoop loop(
      [&] { return (verdict = admission::AssessImpact(request, review.settings, review.view)).reads; });
  co_await review.Settle(loop);
  co_return verdict;
}

awaitable<admission::Verdict> Reviewer::Validate(const admission::Request& request,
                                                 cluster::Deadline deadline) const {
  Review review(*this, deadline);
  admission::Verdict verdict;
  bool cache_is_current = false;
  admission::ReadLoop loop([&] {
    // Asked first: a cache that catches up during the evaluation may have hidden a rival from it.
    cache_is_current = cluster_ != nullptr && cluster_->ready();
    return (verdict = admission::Validate(request, review.settings, review.view)).reads;
  });
  co_await review.Settle(loop);
  if (cluster_ == nullptr) co_return verdict;
  admission::NoteFailedReads(request, review.view, verdict);
  const bool may_claim = verdict.claim || review.policies.has_namespace_budget();
  if (may_claim && verdict.allowed() && !admission::MustRetry(verdict, request.kind, warn_only_)) {
    co_await review.TakeClaims(request, cache_is_current, verdict);
  }
  co_return verdict;
}

}  // namespace scalegate::webhook
