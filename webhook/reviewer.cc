#include "webhook/reviewer.h"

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
      active_policies_(PolicyGauge(metrics, "active")),
      invalid_policies_(PolicyGauge(metrics, "invalid")) {}

void Reviewer::SetPolicies(std::span<const Value> objects) {
  policy::PolicySet compiled(objects);
  for (const policy::PolicySet::Skipped& skipped : compiled.skipped()) {
    telemetry::Log(telemetry::LogLevel::kWarning, "skipping an invalid ScalingPolicy",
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

policy::PolicySet Reviewer::policies() const {
  const std::lock_guard lock(mutex_);
  return policies_;
}

PendingReview::PendingReview(const Reviewer& reviewer, const admission::Request& request, Phase phase,
                             cluster::Deadline deadline)
    : cluster_(reviewer.cluster_),
      request_(request),
      phase_(phase),
      deadline_(deadline),
      policies_(reviewer.policies()),
      settings_{reviewer.catalog_, policies_, std::chrono::system_clock::now(), reviewer.warn_only_},
      view_(cluster_ != nullptr ? cluster_->inventory() : reviewer.no_objects_,
            cluster_ != nullptr ? inventory::ClusterView::Coverage::kCluster
                                : inventory::ClusterView::Coverage::kNone),
      loop_([this] {
        if (phase_ == Phase::kMutate)
          return (mutation_ = admission::Mutate(request_, settings_, view_)).reads;
        return (verdict_ = admission::Validate(request_, settings_, view_)).reads;
      }) {}

bool PendingReview::Evaluate() {
  if (claim_) {
    ApplyClaim(*claim_);
    return true;
  }
  // Asked first: a cache that catches up during the evaluation may have hidden a rival from it.
  const bool cache_is_current = cluster_ != nullptr && cluster_->ready();
  reads_ = loop_.Next();
  if (cluster_ == nullptr) return true;
  if (!reads_.empty()) return false;
  if (!verdict_.claim) return true;
  if (cache_is_current) return false;
  // The claims of the scalers that it has missed may have been swept.
  ApplyClaim({.cause = "this replica of scalegate has not caught up with the cluster"});
  return true;
}

void PendingReview::Wait(std::function<void()> done) {
  if (!reads_.empty()) {
    // A read that hangs costs one rule, but must leave time for the claim.
    const cluster::Deadline now = std::chrono::steady_clock::now();
    cluster_->ReadLive(std::move(reads_), view_, now + (deadline_ - now) / 2, std::move(done));
    return;
  }
  cluster::ClaimRequest claim{*verdict_.claim, std::string(request_.object["metadata"]["uid"].string()),
                              std::string(request_.old_object["metadata"]["resourceVersion"].string())};
  cluster_->Claim(std::move(claim), deadline_, [this, done = std::move(done)](cluster::ClaimOutcome outcome) {
    claim_ = std::move(outcome);
    done();
  });
}

void PendingReview::ApplyClaim(const cluster::ClaimOutcome& outcome) {
  if (outcome.status == cluster::ClaimOutcome::Status::kGranted) return;
  const ObjectKey* holder =
      outcome.status == cluster::ClaimOutcome::Status::kHeld ? &*outcome.holder : nullptr;
  admission::RefuseClaim(request_, settings_, view_, holder, outcome.cause, verdict_);
}

}  // namespace scalegate::webhook
