#include "admission/impact.h"

#include <algorithm>

#include <fmt/core.h>

#include "admission/known_faults.h"
#include "base/wording.h"
#include "inventory/packing.h"

namespace scalegate::admission {
namespace {

using inventory::Container;
using inventory::ReplicasSource;
using inventory::Summary;
using inventory::Workload;

// Each one costs a live read. A ClusterTriggerAuthentication may have thousands.
constexpr size_t kMaxDependents = 8;

std::vector<ObjectKey> FindDependents(const ObjectKey& key, inventory::ClusterView& cluster) {
  std::vector<ObjectKey> scalers;
  const auto collect = [&](Summary&& summary) {
    scalers.push_back(KeyOf(summary));
    return scalers.size() < kMaxDependents;
  };
  cluster.VisitScalersOf(key, collect);
  if (scalers.empty()) cluster.VisitScalersUsing(key, collect);
  std::ranges::sort(scalers);
  return scalers;
}

// A scaler writes replicas through /scale, so whoever changes them here is overriding it. That leaves out
// starting a workload from zero, and the apply that drops the field, which resets it one last time.
void NoteChangedReplicas(Workload& before, Workload& after) {
  const bool drops_field = before.replicas_source > after.replicas_source;
  if (before.replicas == after.replicas || before.replicas == 0 || drops_field) return;
  before.replicas_source = ReplicasSource::kPresent;
  after.replicas_source = ReplicasSource::kApplied;
}

// The parts that rules read. A new image, which is what most rollouts are, is not among them.
std::string Fingerprint(Summary summary) {
  if (auto* workload = std::get_if<Workload>(&summary); workload != nullptr && workload->pod) {
    for (Container& container : workload->pod->containers) container.image.clear();
    for (Container& container : workload->pod->init_containers) container.image.clear();
  }
  return inventory::Pack(summary);
}

// The place in the changed object that a finding on a scaler is about.
FieldPath Locate(const Finding& finding, const Request& request) {
  const Field spec = Field(request.object)["spec"];
  if (finding.basis != Basis::kPodTemplate) return {};
  const Field pod = spec["template"]["spec"];
  for (const char* list : {"containers", "initContainers"}) {
    for (const Field& container : pod[list].items()) {
      if (std::ranges::count(finding.values, container["name"].value()) > 0) return container.path();
    }
  }
  return pod.path();
}

Finding AsWarning(Finding finding, const ObjectKey& scaler, const Request& request) {
  const bool is_elsewhere = scaler.ns != request.ns;
  finding.message = fmt::format("this affects {}{}, at {}: {}", scaler.ToString(),
                                is_elsewhere ? " in namespace " + Quote(scaler.ns) : "",
                                finding.field.ToString(), finding.message);
  finding.field = Locate(finding, request);
  finding.severity = Severity::kWarn;
  finding.edit.reset();
  return finding;
}

}  // namespace

Verdict AssessImpact(const Request& request, const Settings& settings, inventory::ClusterView& cluster) {
  Verdict verdict = {.key = KeyOf(request.kind, request.ns, request.old_object["metadata"]["name"].string())};
  const std::vector<ObjectKey> dependents = FindDependents(verdict.key, cluster);
  if (dependents.empty()) return verdict;

  std::vector<Summary> before = {inventory::Summarize(verdict.key, request.old_object).value()};
  std::vector<Summary> after;
  if (request.object.is_object()) {
    after.push_back(inventory::Summarize(verdict.key, request.object).value());
    if (auto* workload = std::get_if<Workload>(&after.front()))
      NoteChangedReplicas(std::get<Workload>(before.front()), *workload);
    if (Fingerprint(before.front()) == Fingerprint(after.front())) return verdict;
  }

  Settings enforcing = settings;
  enforcing.warn_only = false;  // Nothing here is "allowed only because" of that.
  for (const ObjectKey& key : dependents) {
    const Value* scaler = cluster.FindObject(key).found;
    if (scaler == nullptr) continue;
    const auto judge = [&](const std::vector<Summary>& changed) {
      cluster.Refresh({verdict.key, std::string(Info(request.kind).api_version)}, changed);
      return Validate({FindKind(key.group, key.kind).value(), key.ns, *scaler}, enforcing, cluster).findings;
    };
    KnownFaults existing(judge(before), *scaler);
    for (Finding& finding : judge(after)) {
      if (finding.severity == Severity::kAudit || existing.Match(finding, *scaler)) continue;
      verdict.findings.push_back(AsWarning(std::move(finding), key, request));
    }
  }
  verdict.reads = cluster.PendingReads(!verdict.findings.empty());
  return verdict;
}

}  // namespace scalegate::admission
