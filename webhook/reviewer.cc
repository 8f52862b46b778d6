#include "webhook/reviewer.h"

#include <algorithm>

#include "admission/impact.h"
#include "admission/read_loop.h"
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
        deadline_(deadline) {}

  // Runs the loop until the result rests on nothing that is yet to be read.
  awaitable<void> Settle(admission::ReadLoop& loop) {
    for (auto reads = loop.Next(); cluster_ != nullptr && !reads.empty(); reads = loop.Next()) {
      // A read that hangs costs one rule, but must leave time for the claim.
      const cluster::Deadline now = std::chrono::steady_clock::now();
      co_await cluster_->ReadLive(std::move(reads), view, now + (deadline_ - now) / 2);
    }
  }

  const policy::PolicySet policies;
  const admission::Settings settings;
  inventory::ClusterView view;

 private:
  using Coverage = inventory::ClusterView::Coverage;

  cluster::Cluster* const cluster_;
  const cluster::Deadline deadline_;
};

awaitable<admission::Mutation> Reviewer::Mutate(const admission::Request& request,
                                                cluster::Deadline deadline) const {
  Review review(*this, deadline);
  admission::Mutation mutation;
  admission::ReadLoop loop(
      [&] { return (mutation = admission::Mutate(request, review.settings, review.view)).reads; });
  co_await review.Settle(loop);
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
  if (cluster_ == nullptr || !verdict.claim) co_return verdict;

  // The claims of the scalers that a lagging cache has missed may have been swept.
  cluster::ClaimOutcome outcome{.cause = "this replica of scalegate has not caught up with the cluster"};
  cluster::ClaimRequest claim{*verdict.claim, std::string(request.object["metadata"]["uid"].string()),
                              std::string(request.old_object["metadata"]["resourceVersion"].string())};
  if (cache_is_current) outcome = co_await cluster_->Claim(std::move(claim), deadline);
  if (outcome.status != cluster::ClaimOutcome::Status::kGranted) {
    const ObjectKey* holder =
        outcome.status == cluster::ClaimOutcome::Status::kHeld ? &*outcome.holder : nullptr;
    admission::RefuseClaim(request, review.settings, review.view, holder, outcome.cause, verdict);
  }
  co_return verdict;
}

}  // namespace scalegate::webhook
