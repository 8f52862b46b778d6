#include "admission/claims.h"

#include <algorithm>

#include <fmt/core.h>

#include "admission/exemptions.h"
#include "admission/warn_only.h"
#include "base/wording.h"
#include "inventory/scaling.h"
#include "policy/policy_set.h"
#include "validation/policy/rules.h"
#include "validation/workload/rules.h"

namespace scalegate::admission {
namespace {

std::string WhyUndecided(std::span<const std::string> policies, std::string_view ns,
                         inventory::ClusterView& cluster) {
  if (policies.empty() || cluster.FindNamespace(ns).absent) return "";
  return fmt::format("cannot read namespace {}, which ScalingPolicy {} needs", Quote(ns),
                     Quote(policies.front()));
}

}  // namespace

std::optional<BudgetClaim> FindBudgetClaim(const Request& sent, const Settings& settings,
                                           inventory::ClusterView& cluster) {
  if (sent.dry_run || !settings.policies.has_namespace_budget()) return std::nullopt;
  const EarnedRequest earned(sent, cluster);
  const Request* request = earned.request();
  if (request == nullptr) return std::nullopt;
  const Subject& subject = earned.subject();
  const std::optional<int64_t> budget = settings.policies.NamespaceBudget(
      {subject, request->old_object, request->attributes, cluster, settings.now});
  if (!budget) return std::nullopt;
  const inventory::Scaler scaler = inventory::CountedScaler(subject).value();
  const std::optional<Subject> old = sent.old_subject();
  const std::optional<inventory::Scaler> before = old ? inventory::CountedScaler(*old) : std::nullopt;
  const int64_t counted = before && before->target == scaler.target ? std::min(before->max, scaler.max) : 0;
  return BudgetClaim{scaler, *budget, scaler.max - counted};
}

void RefuseBudget(const Request& request, const Settings& settings, const BudgetClaim& claim, int64_t total,
                  Verdict& verdict) {
  const int64_t room = claim.budget - (total - claim.scaler.max);
  Report report;
  Finding& finding =
      report.Add(validation::kNamespaceReplicas, request.subject().bounds().value().max_field,
                 fmt::format("{} brings the maximums in namespace {} to {}, above its budget of {}",
                             claim.scaler.max, Quote(request.ns), total, Count(claim.budget, "replica")),
                 (room > 0 ? fmt::format("set it to {} or less, or ", room) : "") +
                     "lower the maximum of other scalers in the namespace");
  DowngradeIfWarnOnly(settings, finding, verdict);
  verdict.findings.push_back(std::move(finding));
}

void RefuseClaim(const Request& request, const Settings& settings, inventory::ClusterView& cluster,
                 const ClaimRefusal& refusal, Verdict& verdict) {
  const Subject subject = request.subject();
  const Target& target = subject.target().value();
  Report report;
  if (refusal.holder != nullptr) {
    validation::ReportSecondScaler(subject, *refusal.holder, report);
  } else {
    report.Add(validation::kOneScalerPerWorkload, target.name,
               fmt::format("cannot make sure that {} has no other scaler: {}", target.key.ToString(),
                           Printable(refusal.cause)),
               "retry in a moment");
  }
  // The policies' own findings are in the verdict already.
  settings.policies.Apply({subject, request.old_object, request.attributes, cluster, settings.now}, report);
  for (Finding& finding : report.findings()) {
    if (finding.rule != &validation::kOneScalerPerWorkload) continue;
    if (refusal.failed && finding.severity == Severity::kDeny) {
      verdict.failure = finding.message;
    } else {
      DowngradeIfWarnOnly(settings, finding, verdict);
      verdict.findings.push_back(std::move(finding));
    }
  }
}

void NoteFailedReads(const Request& request, const Settings& settings, inventory::ClusterView& cluster,
                     Mutation& mutation) {
  // A policy's defaults are given to a new object, which never gets another chance at them.
  if (request.old_object.is_object() || settings.policies.size() == 0) return;
  const Subject subject = request.subject();
  mutation.failure = WhyUndecided(
      settings.policies.Undecided({subject, request.old_object, request.attributes, cluster, settings.now}),
      request.ns, cluster);
}

void NoteFailedReads(const Request& request, inventory::ClusterView& cluster, Verdict& verdict) {
  const auto is_unconfirmed_denial = [](const Finding& finding) {
    return finding.severity == Severity::kDeny && finding.basis != Basis::kObject && finding.policy.empty();
  };
  const std::optional<ObjectKey> unconfirmed = cluster.FindUnconfirmed();
  if (unconfirmed && std::erase_if(verdict.findings, is_unconfirmed_denial) > 0) {
    verdict.failure =
        fmt::format("cannot read {} to confirm that the cached copy is current", unconfirmed->ToString());
  } else if (verdict.failure.empty()) {
    verdict.failure = WhyUndecided(verdict.undecided_policies, request.ns, cluster);
  }
}

}  // namespace scalegate::admission
