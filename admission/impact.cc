#include "admission/impact.h"

#include <algorithm>

#include <fmt/core.h>

#include "admission/known_faults.h"
#include "base/wording.h"
#include "inventory/packing.h"
#include "policy/policy_set.h"
#include "validation/neighbours/rules.h"
#include "validation/workload/deletion.h"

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

// Kubernetes sets 1 when a manifest stops giving a count.
bool ResetsReplicas(const Workload& before, const Workload& after) {
  return before.replicas > 1 && after.replicas == 1 && after.replicas_source != ReplicasSource::kApplied;
}

// A scaler writes replicas through /scale, so whoever changes them here is overriding it. That leaves out
// starting a workload from zero.
void NoteChangedReplicas(Workload& before, Workload& after) {
  if (before.replicas == after.replicas || before.replicas == 0) return;
  before.replicas_source = ReplicasSource::kPresent;
  after.replicas_source = ReplicasSource::kApplied;
}

void WordAsReset(Finding& warning, const ObjectKey& scaler, const Request& request) {
  const int64_t before = request.old_object["spec"]["replicas"].integer().value_or(0);
  warning.field = {{"spec", "replicas"}};
  warning.message = fmt::format(
      "this takes {} replicas to 1, the count of a manifest that sets none, until {} scales it up again",
      before, scaler.ToString());
  warning.fix = fmt::format(
      "run `kubectl scale --replicas={}` on it now; to avoid the drop, run `kubectl apply set-last-applied "
      "-f` before the apply that removes the field",
      before);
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

Verdict AssessDeletion(const Request& request, const Settings& settings, inventory::ClusterView& cluster) {
  const Subject subject(request.kind, request.ns, request.old_object);
  const Value& options = request.attributes["options"];
  const bool orphans =
      options["propagationPolicy"] == "Orphan" || options["orphanDependents"].boolean() == true;
  Verdict verdict = {.key = subject.key()};
  if (request.object.is_object() || orphans || subject.IsBeingDeleted()) return verdict;
  Report report;
  validation::CheckDeletion(subject, cluster, report);
  verdict.reads = cluster.PendingReads(false);
  if (report.findings().empty()) return verdict;

  // A policy may silence the rule. Its own limits are no concern of a deletion.
  settings.policies.Apply({subject, Value::Null(), request.attributes, cluster, settings.now}, report);
  for (Finding& finding : report.findings()) {
    if (finding.rule != &validation::kDeletesAdoptedHpa) continue;
    finding.severity = std::min(finding.severity, Severity::kWarn);
    verdict.findings.push_back(std::move(finding));
  }
  return verdict;
}

}  // namespace

Verdict AssessImpact(const Request& request, const Settings& settings, inventory::ClusterView& cluster) {
  if (request.kind == Kind::kScaledObject) return AssessDeletion(request, settings, cluster);
  Verdict verdict = {.key = KeyOf(request.kind, request.ns, request.old_object["metadata"]["name"].string())};
  const std::vector<ObjectKey> dependents = FindDependents(verdict.key, cluster);
  if (dependents.empty()) return verdict;

  std::vector<Summary> before = {inventory::Summarize(verdict.key, request.old_object).value()};
  std::vector<Summary> after;
  bool resets_replicas = false;
  if (request.object.is_object()) {
    after.push_back(inventory::Summarize(verdict.key, request.object).value());
    if (auto* workload = std::get_if<Workload>(&after.front())) {
      resets_replicas = ResetsReplicas(std::get<Workload>(before.front()), *workload);
      NoteChangedReplicas(std::get<Workload>(before.front()), *workload);
    }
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
      Finding& warning = verdict.findings.emplace_back(AsWarning(std::move(finding), key, request));
      if (resets_replicas && warning.rule == &validation::kReplicasPinned) WordAsReset(warning, key, request);
    }
  }
  verdict.reads = cluster.PendingReads(!verdict.findings.empty());
  return verdict;
}

}  // namespace scalegate::admission
