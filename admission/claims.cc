#include "admission/claims.h"

#include <algorithm>

#include <fmt/core.h>

#include "admission/exemptions.h"
#include "admission/warn_only.h"
#include "base/wording.h"
#include "inventory/ceiling.h"
#include "policy/limits.h"
#include "validation/workload/rules.h"

namespace scalegate::admission {
namespace {

std::string WhyUndecided(std::span<const std::string> policies, std::string_view ns,
                         inventory::ClusterView& cluster) {
  if (policies.empty() || cluster.FindNamespace(ns).absent) return "";
  return fmt::format("cannot read namespace {}, which ScalingPolicy {} needs", Quote(ns),
                     Quote(policies.front()));
}

std::string WhyTooLarge(const inventory::ClusterView& cluster) {
  const std::optional<ObjectKey> key = cluster.FindTooLarge();
  return key ? fmt::format("{} is too large to cache, and cannot be read now", key->ToString()) : "";
}

}  // namespace

std::optional<BudgetClaim> FindBudgetClaim(const Request& sent, const Settings& settings,
                                           inventory::ClusterView& cluster) {
  if (sent.dry_run || !settings.policies.has_namespace_budget()) return std::nullopt;
  const RequestAfterExemptions effective(sent, settings, cluster);
  const Request* request = effective.request();
  const Subject& subject = effective.subject();
  // The cached sum is not asked: another write may be taking away what makes this one look free.
  const int64_t increase = inventory::MostAddedToSum(subject, sent.old_subject());
  if (request == nullptr || increase == 0) return std::nullopt;
  std::optional<policy::Budget> budget = settings.policies.NamespaceBudget(
      {subject, request->old_object, request->attributes, cluster, settings.now});
  if (!budget) return std::nullopt;
  return BudgetClaim{inventory::CountedScaler(subject).value(), *std::move(budget), increase};
}

void RefuseBudget(const Request& request, const Settings& settings, const BudgetClaim& claim, int64_t total,
                  Verdict& verdict) {
  Report report;
  Finding& finding =
      policy::ReportOverBudget(request.subject(), claim.budget.replicas, total, claim.scaler.ceiling, report);
  finding.policy = claim.budget.policy;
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

// Teams that never use KEDA write HPAs too, so an outage of scalegate's does not hold those up.
bool MustRetry(const Verdict& verdict, Kind kind, bool warn_only) {
  return !verdict.failure.empty() && !warn_only &&
         (kind != Kind::kHorizontalPodAutoscaler || verdict.failure_guards_limit);
}

void NoteFailedReads(const Request& request, const Settings& settings, inventory::ClusterView& cluster,
                     Mutation& mutation) {
  mutation.failure = WhyTooLarge(cluster);
  if (!mutation.failure.empty()) return;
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
  if (std::string cause = WhyTooLarge(cluster); !cause.empty()) {
    verdict.failure = std::move(cause);
    verdict.failure_guards_limit = true;
  }
}

}  // namespace scalegate::admission
