#include <algorithm>

#include <fmt/core.h>

#include "admission/exemptions.h"
#include "admission/kept_faults.h"
#include "admission/pipeline.h"
#include "base/wording.h"
#include "defaults/defaults.h"
#include "inventory/scalers.h"
#include "policy/definition.h"
#include "policy/policy_set.h"
#include "resources/changes.h"
#include "validation/apply_rules.h"
#include "validation/redundant_findings.h"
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
  validation::ApplyRules(input, settings.keda, report);
  if (input.subject.kind() == Kind::kScalingPolicy) {
    policy::CheckDefinition(input, report);
    validation::DropRedundantFindings(report.findings());
  }
  const bool has_rival = std::ranges::find(report.findings(), &validation::kOneScalerPerWorkload,
                                           &Finding::rule) != report.findings().end();
  const Value& old_object = input.old != nullptr ? input.old->object() : Value::Null();
  std::vector<std::string> undecided =
      settings.policies.Apply({input.subject, old_object, attributes, input.cluster, settings.now}, report);
  return {std::move(report.findings()), has_rival, std::move(undecided)};
}

// The update was defaulted, which can bring an old fault to light: a broken legacy block is copied to where
// the rules look, or a stale container name is taken back. So the old object is judged in that form too.
OldFaults FindOldFaults(const Subject& old, const Request& request, const Settings& settings,
                        inventory::ClusterView& cluster) {
  OldFaults faults;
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

void DowngradeIfDryRunOrWarnOnly(const Request& request, const Settings& settings, Finding& finding) {
  if (!IsDenial(finding)) return;
  if (request.dry_run && finding.basis == Basis::kPodTemplate) {
    Downgrade(finding, "denied outside a dry run, unless the target changes first");
  } else if (settings.warn_only) {
    Downgrade(finding, "allowed only because scalegate is set to warn");
  }
}

std::optional<inventory::Scaler> NewScaler(const Subject& subject, const std::optional<Subject>& old) {
  if (!subject.target()) return std::nullopt;
  const std::optional<inventory::Scaler> before = old ? inventory::SummarizeScaler(*old) : std::nullopt;
  if (before && before->target == subject.target()->key) return std::nullopt;
  return inventory::SummarizeScaler(subject);
}

}  // namespace

bool Verdict::allowed() const { return std::ranges::none_of(findings, IsDenial); }

Verdict Validate(const Request& request, const Settings& settings, inventory::ClusterView& cluster) {
  const Subject subject = request.subject();
  const std::optional<Subject> old = request.old_subject();
  Verdict verdict = {.key = subject.key()};
  if (IsExempt(subject) || (old && !ChangesScaling(*old, subject))) return verdict;

  RuleResults results = Judge({subject, old ? &*old : nullptr, cluster, settings.catalog, request.offline,
                               ReleaseView(), request.func_yaml},
                              request.attributes, settings);
  verdict.findings = std::move(results.findings);
  verdict.undecided_policies = std::move(results.undecided_policies);
  const bool rests_on_cache = std::ranges::any_of(verdict.findings, RestsOnCache);
  if (old && !verdict.allowed() && !IsExempt(*old)) {
    FindOldFaults(*old, request, settings, cluster).DowngradeExistingFaults(verdict.findings, request.object);
  }
  for (Finding& finding : verdict.findings) DowngradeIfDryRunOrWarnOnly(request, settings, finding);

  verdict.reads = cluster.PendingReads(rests_on_cache);
  if (verdict.allowed() && !results.has_rival && !request.dry_run && !request.offline) {
    verdict.claim = NewScaler(subject, old);
  }
  return verdict;
}

void RefuseClaim(const Request& request, const Settings& settings, inventory::ClusterView& cluster,
                 const ObjectKey* holder, std::string_view cause, Verdict& verdict) {
  const Subject subject = request.subject();
  const Target& target = subject.target().value();
  Report report;
  if (holder != nullptr) {
    validation::ReportSecondScaler(subject, *holder, report);
  } else {
    report.Add(validation::kOneScalerPerWorkload, target.name,
               fmt::format("cannot make sure that {} has no other scaler: {}", target.key.ToString(),
                           Printable(cause)),
               "retry in a moment");
  }
  // A policy that relaxes the rule does so here too. Its own findings are in the verdict already.
  settings.policies.Apply({subject, request.old_object, request.attributes, cluster, settings.now}, report);
  for (Finding& finding : report.findings()) {
    if (finding.rule != &validation::kOneScalerPerWorkload) continue;
    DowngradeIfDryRunOrWarnOnly(request, settings, finding);
    verdict.findings.push_back(std::move(finding));
  }
  verdict.claim.reset();
}

}  // namespace scalegate::admission
