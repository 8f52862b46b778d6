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

bool IsDenial(const Finding& finding) { return finding.severity == Severity::kDeny; }

struct RuleResults {
  std::vector<Finding> findings;
  bool has_rival;  // Another scaler targets the workload, even if a policy allows it.
  std::vector<std::string> undecided_policies{};
};

RuleResults Judge(const validation::RuleInput& input, const Value& attributes, const Settings& settings) {
  Report report;
  validation::ApplyRules(policy::RuleTable(), input, settings.keda, report);
  const bool has_rival = std::ranges::find(report.findings(), &validation::kOneScalerPerWorkload,
                                           &Finding::rule) != report.findings().end();
  const Value& old_object = input.old != nullptr ? input.old->object() : Value::Null();
  std::vector<std::string> undecided =
      settings.policies.Apply({input.subject, old_object, attributes, input.cluster, settings.now}, report);
  return {std::move(report.findings()), has_rival, std::move(undecided)};
}

// The update was defaulted, which can bring an old fault to light: a broken legacy block is copied to where
// the rules look, or a stale container name is taken back. So the old object is judged in that form too.
KnownFaults FindOldFaults(const Subject& old, const Request& request, const Settings& settings,
                          inventory::ClusterView& cluster) {
  KnownFaults faults;
  const auto add = [&](const Subject& form) {
    // Without the request: a fault of who is asking is never the stored object's.
    const validation::RuleInput input = {form, nullptr, cluster, settings.catalog, request.offline};
    faults.Add(Judge(input, Value::Null(), settings).findings, form.object());
  };
  add(old);
  const defaults::Defaulted defaulted = defaults::ApplyDefaults(old, &old, {}, cluster);
  if (defaulted.object) add(Subject(request.kind, request.ns, *defaulted.object));
  return faults;
}

// A policy matches by the namespace's labels, so its denials rest on the cache too.
bool RestsOnCache(const Finding& finding) {
  return finding.basis != Basis::kObject || (IsDenial(finding) && !finding.policy.empty());
}

// Leaves only what the new labels and annotations cause. The old object is judged for the same requester.
void DropUnchangedFindings(const Subject& old, const Request& request, const Settings& settings,
                           inventory::ClusterView& cluster, std::vector<Finding>& findings) {
  if (findings.empty()) return;
  KnownFaults before(
      Judge({old, &old, cluster, settings.catalog, request.offline}, request.attributes, settings).findings,
      old.object());
  std::erase_if(findings, [&](const Finding& finding) { return before.Match(finding, request.object); });
}

std::optional<inventory::Scaler> NewScaler(const Subject& subject, const std::optional<Subject>& old) {
  if (!subject.target()) return std::nullopt;
  std::optional<inventory::Scaler> scaler = inventory::SummarizeScaler(subject);
  const std::optional<inventory::Scaler> before = old ? inventory::SummarizeScaler(*old) : std::nullopt;
  if (!scaler || !before || before->target != scaler->target) return scaler;
  return before->paused && !scaler->paused ? scaler : std::nullopt;
}

}  // namespace

bool Verdict::allowed() const { return std::ranges::none_of(findings, IsDenial); }

Verdict Validate(const Request& sent, const Settings& settings, inventory::ClusterView& cluster) {
  const EarnedRequest earned(sent, settings, cluster);
  Verdict verdict = {.key = earned.subject().key()};
  if (earned.request() == nullptr) {
    // KEDA's HPA takes no part of a budget, so the owner that vouches for it must be current.
    verdict.reads =
        cluster.PendingReads(settings.policies.has_namespace_budget() &&
                             inventory::MostAddedToSum(earned.subject(), earned.old_subject()) > 0);
    return verdict;
  }
  const Request& request = *earned.request();
  const Subject& subject = earned.subject();
  const std::optional<Subject>& old = earned.old_subject();

  RuleResults results = Judge({subject, old ? &*old : nullptr, cluster, settings.catalog, request.offline,
                               ReleaseView(), request.func_yaml},
                              request.attributes, settings);
  verdict.findings = std::move(results.findings);
  if (earned.only_relabels()) DropUnchangedFindings(*old, request, settings, cluster, verdict.findings);
  AdviseOnPlaceholders(verdict.findings, request.object);
  verdict.undecided_policies = std::move(results.undecided_policies);
  const bool rests_on_cache = earned.has_false_owner() || std::ranges::any_of(verdict.findings, RestsOnCache);
  if (old && !verdict.allowed()) {
    // Only new faults deny an update, so a broken object can always be paused, or fixed step by step.
    KnownFaults old_faults = FindOldFaults(*old, request, settings, cluster);
    for (Finding& finding : verdict.findings) {
      if (IsDenial(finding) && old_faults.Match(finding, request.object))
        Downgrade(finding, "allowed because the stored object has this fault too");
    }
  }
  if (earned.has_unread_owner() && std::erase_if(verdict.findings, IsDenial) > 0) {
    verdict.failure = "cannot read the object's owner";
    verdict.failure_guards_limit = true;
  }
  for (Finding& finding : verdict.findings) {
    if (IsDenial(finding) && request.dry_run && finding.basis == Basis::kPodTemplate) {
      Downgrade(finding, "without a dry run this would be denied, unless the target changes first");
    }
    DowngradeIfWarnOnly(settings, finding, verdict);
  }

  verdict.reads = cluster.PendingReads(rests_on_cache);
  if (verdict.allowed() && !results.has_rival && !request.dry_run && !request.offline) {
    verdict.claim = NewScaler(subject, old);
  }
  return verdict;
}

}  // namespace scalegate::admission
