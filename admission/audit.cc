#include "admission/audit.h"

#include "admission/known_faults.h"
#include "admission/read_loop.h"
#include "validation/upgrade_changes.h"
#include "validation/workload/rules.h"

namespace scalegate::admission {
namespace {

using inventory::ClusterView;

Request RequestFor(const ObjectKey& key, const Value& object) {
  return {.kind = FindJudgedKind(key.group, key.kind).value(), .ns = key.ns, .object = object};
}

// Discovery says the same for every object, so it is asked once.
void KeepDiscoveredKinds(std::span<const inventory::Read> reads, ClusterView& view,
                         inventory::Inventory& inventory) {
  for (const inventory::Read& read : reads) {
    if (read.key.kind != inventory::kApiResourceKind) continue;
    const Target target{
        {std::string(GroupOf(read.key.ns)), read.key.name}, read.key.ns, Field(Value::Null())};
    if (const inventory::ApiResource* kind = view.FindKind(target).found) inventory.Put(*kind);
  }
}

}  // namespace

bool ClaimsExemption(const ObjectKey& key, const Value& object) {
  const Subject subject = RequestFor(key, object).subject();
  return subject.IsManagedHpa() || subject.IsBeingDeleted();
}

std::vector<Finding> Auditor::Judge(const ObjectKey& key, const Value& object) {
  ClusterView view(inventory_, ClusterView::Coverage::kCluster);
  const Request request = RequestFor(key, object);
  std::vector<Finding> findings = Evaluate(request, settings_.keda, view);
  // A replacement may overlap for the moment of a release. Stored side by side, neither scaler works.
  for (Finding& finding : findings) {
    if (finding.rule == &validation::kReplacedScalerRemains && finding.policy.empty())
      finding.severity = Severity::kDeny;
  }
  return findings;
}

std::vector<Finding> Auditor::JudgeUpgrade(const ObjectKey& key, const Value& object, KedaRelease release) {
  ClusterView view(inventory_, ClusterView::Coverage::kCluster);
  Request request = RequestFor(key, object);
  request.offline = true;  // No API server has checked the object against that release's CRD.
  std::vector<Finding> findings = Evaluate(request, {release}, view);
  const std::vector<Finding> today = Evaluate(request, settings_.keda, view);
  Report changes;
  if (!ClaimsExemption(key, object)) {
    validation::CheckUpgradeChanges(request.subject(), settings_.catalog, {settings_.keda.release, today},
                                    {release, findings}, changes);
  }
  KnownFaults known(today, object);
  std::erase_if(findings, [&](const Finding& later) { return known.Match(later, object); });
  findings.insert(findings.end(), changes.findings().begin(), changes.findings().end());
  return findings;
}

std::vector<Finding> Auditor::Evaluate(const Request& request, KedaVersion keda, ClusterView& view) {
  Settings settings = settings_;
  settings.keda = keda;
  Verdict verdict;
  ReadLoop([&] {
    verdict = Validate(request, settings, view);
    return verdict.reads;
  }).Run([&](const ReadLoop::Reads& reads) {
    read_live_(reads, view);
    KeepDiscoveredKinds(reads, view, inventory_);
  });
  return std::move(verdict.findings);
}

}  // namespace scalegate::admission
