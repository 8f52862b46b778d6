#include <algorithm>

#include "admission/exemptions.h"
#include "admission/known_faults.h"
#include "admission/pipeline.h"
#include "admission/placeholders.h"
#include "admission/warn_only.h"
#include "defaults/defaults.h"
#include "inventory/ceiling.h"
#include "inventory/scalers.h"
#include "policy/policy_set.h"
#include "policy/rule_table.h"
#include "validation/apply_rules.h"
#include "validation/workload/rules.h"

namespace scalegate::admission {
namespace {

// A policy matches by the namespace's labels, so its denials rest on the cache too.
bool RestsOnCache(const Finding& finding) {
  return finding.basis != Basis::kObject || (IsDenial(finding) && !finding.policy.empty());
}

// The steps of one verdict. It borrows its arguments.
class Validator {
 public:
  Validator(const RequestAfterExemptions& effective, const Settings& settings,
            inventory::ClusterView& cluster)
      : effective_(effective),
        request_(*effective.request()),
        subject_(effective.subject()),
        old_(effective.old_subject() ? &*effective.old_subject() : nullptr),
        settings_(settings),
        cluster_(cluster) {}

  Verdict Run() && {
    Judgement judgement = Judge(subject_, old_, request_.attributes);
    verdict_ = {.key = subject_.key(),
                .findings = std::move(judgement.findings),
                .undecided_policies = std::move(judgement.undecided_policies)};
    if (effective_.only_relabels()) DropUnchangedFindings();
    AdviseOnPlaceholders(verdict_.findings, request_.object);
    const bool needs_live_reads =
        effective_.has_false_owner() || std::ranges::any_of(verdict_.findings, RestsOnCache);
    if (old_ != nullptr && !verdict_.allowed()) ExcuseOldFaults();
    if (effective_.has_unread_owner()) PostponeDenials();
    if (request_.dry_run) ExcuseWhatADryRunCannotSee();
    for (Finding& finding : verdict_.findings) DowngradeIfWarnOnly(settings_, finding, verdict_);
    verdict_.reads = cluster_.PendingReads(needs_live_reads);
    if (verdict_.allowed() && !judgement.has_rival) AskForClaim();
    return std::move(verdict_);
  }

 private:
  struct Judgement {
    std::vector<Finding> findings;
    bool has_rival;  // Another scaler targets the workload, even if a policy allows it.
    std::vector<std::string> undecided_policies;
  };

  // Applies the rules, and then the policies.
  Judgement Judge(const Subject& subject, const Subject* old, const Value& attributes) {
    Report report;
    validation::ApplyRules(
        policy::RuleTable(),
        {subject, old, cluster_, settings_.catalog, request_.offline, ReleaseView(), request_.func_yaml},
        settings_.keda, report);
    const bool has_rival =
        std::ranges::count(report.findings(), &validation::kOneScalerPerWorkload, &Finding::rule) > 0;
    const Value& old_object = old != nullptr ? old->object() : Value::Null();
    std::vector<std::string> undecided = settings_.policies.Apply(
        {subject, old_object, attributes, cluster_, settings_.now, settings_.keda.release}, report);
    return {std::move(report.findings()), has_rival, std::move(undecided)};
  }

  // Leaves only what the new labels and annotations cause. The old object is judged for the same requester.
  void DropUnchangedFindings() {
    if (verdict_.findings.empty()) return;
    KnownFaults before(Judge(*old_, old_, request_.attributes).findings, old_->object());
    std::erase_if(verdict_.findings,
                  [&](const Finding& finding) { return before.Match(finding, request_.object); });
  }

  // Only new faults deny an update, so a broken object can always be paused, or fixed step by step.
  void ExcuseOldFaults() {
    // Omit the request, so that user-dependent denials never count as existing.
    KnownFaults faults(Judge(*old_, nullptr, Value::Null()).findings, old_->object());
    // The update was defaulted, which can bring an old fault to light: a broken legacy block is copied to
    // where the rules look, or a stale container name is taken back.
    if (const std::optional<Value> defaulted = defaults::ApplyDefaults(*old_, old_, {}, cluster_).object)
      faults.Add(Judge(Subject(request_.kind, request_.ns, *defaulted), nullptr, Value::Null()).findings,
                 *defaulted);
    for (Finding& finding : verdict_.findings) {
      if (IsDenial(finding) && faults.Match(finding, request_.object))
        Downgrade(finding, "allowed because the stored object has this fault too");
    }
  }

  // The owner that could not be read might have exempted the object.
  void PostponeDenials() {
    if (std::erase_if(verdict_.findings, IsDenial) == 0) return;
    verdict_.failure = "cannot read the object's owner";
    verdict_.failure_guards_limit = true;
  }

  void ExcuseWhatADryRunCannotSee() {
    for (Finding& finding : verdict_.findings) {
      if (IsDenial(finding) && finding.basis == Basis::kPodTemplate)
        Downgrade(finding, "without a dry run this would be denied, unless the target changes first");
    }
  }

  // For a write that makes the object its workload's scaler, or resumes it.
  void AskForClaim() {
    if (request_.dry_run || request_.offline || !subject_.target()) return;
    const bool scaled_it =
        old_ != nullptr && inventory::CountsAsScaler(*old_) && old_->target()->key == subject_.target()->key;
    if (!scaled_it || (inventory::IsPaused(*old_) && !inventory::IsPaused(subject_)))
      verdict_.claim = inventory::SummarizeScaler(subject_);
  }

  const RequestAfterExemptions& effective_;
  const Request& request_;
  const Subject& subject_;
  const Subject* const old_;  // Null unless this is an update.
  const Settings& settings_;
  inventory::ClusterView& cluster_;
  Verdict verdict_;
};

}  // namespace

bool Verdict::allowed() const { return std::ranges::none_of(findings, IsDenial); }

Verdict Validate(const Request& sent, const Settings& settings, inventory::ClusterView& cluster) {
  const RequestAfterExemptions effective(sent, settings, cluster);
  if (effective.request() != nullptr) return Validator(effective, settings, cluster).Run();
  // KEDA's HPA takes no part of a budget, so the owner that vouches for it must be current.
  const bool needs_live_reads = settings.policies.has_namespace_budget() &&
                                inventory::MostAddedToSum(effective.subject(), effective.old_subject()) > 0;
  return {.key = effective.subject().key(), .reads = cluster.PendingReads(needs_live_reads)};
}

}  // namespace scalegate::admission
