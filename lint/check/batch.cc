#include "lint/check/batch.h"

#include <algorithm>
#include <map>

#include "admission/known_faults.h"
#include "admission/placeholders.h"
#include "inventory/scalers.h"
#include "lint/input/objects.h"
#include "validation/keda/secret_keys.h"
#include "validation/neighbours/rules.h"
#include "validation/workload/rules.h"

namespace scalegate::lint {
namespace {

Subject SubjectOf(const Resource& resource) {
  const ObjectKey& key = resource.key;
  return {FindJudgedKind(key.group, key.kind).value(), key.ns, resource.manifest->object};
}

// As in a cluster, the second scaler of a workload is the one at fault, and a scaler that takes over from
// another comes after it.
bool TakesOver(const Resource* resource) {
  if (resource->manifest->object["metadata"]["annotations"].is_null()) return false;
  const std::optional<inventory::Scaler> scaler = inventory::SummarizeScaler(SubjectOf(*resource));
  return scaler && (!scaler->replaces.empty() || scaler->adopts_hpa);
}

bool IsSecondScaler(const Finding& finding) {
  return finding.rule == &validation::kOneScalerPerWorkload && IsDenial(finding);
}

// Whether a chart has left the field out, or printed it empty, for want of a value.
bool AwaitsValue(const Resource& resource, const FieldPath& field) {
  const Value& object = resource.manifest->object;
  const FieldPath present = PresentPart(field, object);
  const Value& value = present.Resolve(object);
  if (value.is_null() || value == "" || value == Array() || value == Object()) return true;
  const auto* absent =
      present == field ? nullptr : std::get_if<std::string>(&field.steps[present.steps.size()]);
  return absent != nullptr && resource.helm_template->text().find(' ' + *absent + ':') != std::string::npos &&
         resource.manifest->source->text().find(' ' + *absent + ':') == std::string::npos;
}

class BatchChecker {
 public:
  BatchChecker(const Batch& batch, const WholeRepository& repository, const admission::Settings& settings,
               std::optional<KedaRelease> running)
      : batch_(batch),
        group_(*batch.group),
        repository_(repository),
        settings_(settings),
        running_(running),
        cluster_(group_, batch.resources, repository.objects),
        has_patched_scaler_(std::ranges::any_of(batch.judged, &Resource::may_be_patched)) {}

  CheckedObject Admit(const Resource& resource) {
    const Subject subject = SubjectOf(resource);
    cluster_.LookFrom(resource);
    CheckedObject checked = CheckObject(*resource.manifest, resource.key.ns, settings_, cluster_, running_);
    // One that clashes with the others would not be stored, so later ones are not told about it as well.
    // An HPA that KEDA made is stored already.
    const bool clashes =
        !subject.IsManagedHpa() && std::ranges::any_of(checked.findings, [](const Finding& finding) {
          return IsDenial(finding) && finding.basis == Basis::kCluster;
        });
    if (!clashes && IsScaler(resource.key) && !IsForKeda1(resource.manifest->object))
      cluster_.inventory().Put(resource.key, checked.stored());

    if (subject.target()) {
      ExcuseAlternative(resource, subject.target()->key, checked);
      ReviewTarget(resource, *subject.target(), checked.findings);
    }
    CheckSecrets(subject, resource, checked.findings);
    for (Finding& finding : checked.findings) DowngradeIfUnsure(resource, finding);
    return checked;
  }

 private:
  // Separate files of a plain folder are usually alternatives, such as the steps of a tutorial.
  void ExcuseAlternative(const Resource& resource, const ObjectKey& target, CheckedObject& checked) {
    if (group_.type != Group::Type::kPlain) return;
    const Manifest& manifest = *resource.manifest;
    const Source* file = manifest.named ? nullptr : manifest.source;
    std::vector<const Resource*>& earlier = scalers_by_file_[{file, target}];
    if (std::ranges::any_of(checked.findings, IsSecondScaler)) {
      OfflineCluster own_file(group_, {}, repository_.objects);
      for (const Resource* each : earlier) own_file.inventory().Put(each->key, each->manifest->object);
      const CheckedObject alone = CheckObject(manifest, resource.key.ns, settings_, own_file, running_);
      if (std::ranges::any_of(alone.findings, IsSecondScaler)) return;
      for (Finding& finding : checked.findings) {
        if (IsSecondScaler(finding)) admission::Downgrade(finding, "unless the two files are alternatives");
      }
    }
    if (earlier.size() < kMaxScalersOfFile) earlier.push_back(&resource);
  }

  void ReviewTarget(const Resource& resource, const Target& target, std::vector<Finding>& findings) {
    std::erase_if(findings, [&](const Finding& finding) {
      return finding.rule == &validation::kReplicasPinned &&
             repository_.ignored_replicas.Covers(
                 target.key, group_.folder.empty()
                                 ? ParentPath(repository_.inputs.PathOf(resource.manifest->source))
                                 : group_.folder);
    });
    if (cluster_.Holds(target.key)) return;
    // A workload of another group may only share the name, so no edit rests on it.
    for (Finding& finding : findings) {
      if (finding.basis == Basis::kPodTemplate) finding.edit.reset();
    }
    const bool is_refused = std::ranges::any_of(findings, [](const Finding& finding) {
      return IsDenial(finding) && finding.field.StartsWith({{"spec", "scaleTargetRef"}});
    });
    if (is_refused || !IsWorkload(target.key) || resource.may_be_patched || group_.may_be_renamed ||
        admission::HasPlaceholder(target.key.name))
      return;
    if (!near_misses_) near_misses_.emplace(batch_.resources, repository_.workloads);
    if (std::optional<Finding> finding = near_misses_->Check(target)) findings.push_back(*std::move(finding));
  }

  void CheckSecrets(const Subject& subject, const Resource& resource, std::vector<Finding>& findings) const {
    if (resource.may_be_patched) return;
    const auto find_secret = [&](std::string_view name) -> const Value& {
      const ObjectKey key{"", "Secret", resource.key.ns, std::string(name)};
      const Resource* secret = cluster_.Holds(key) ? cluster_.Find(key) : nullptr;
      return secret != nullptr && !secret->may_be_patched ? secret->manifest->object : Value::Null();
    };
    Report report;
    validation::CheckSecretKeys(subject, find_secret, report);
    for (Finding& finding : report.findings()) {
      if (std::ranges::count(resource.manifest->placeholders, finding.field) == 0)
        findings.push_back(std::move(finding));
    }
  }

  void DowngradeIfUnsure(const Resource& resource, Finding& finding) const {
    const bool rests_on_others = finding.basis != Basis::kObject || !finding.policy.empty();
    if (resource.may_be_patched || (rests_on_others && (group_.may_be_renamed || has_patched_scaler_))) {
      finding.edit.reset();
      if (!IsDenial(finding)) return;
      admission::Downgrade(finding, group_.type == Group::Type::kChart
                                        ? "unless values that are not in the repository change it"
                                        : "unless a kustomization that was not rendered changes it");
    } else if (IsDenial(finding) && group_.values_from != ValuesFrom::kRelease) {
      DowngradeIfUpToInstaller(resource, finding);
    }
  }

  void DowngradeIfUpToInstaller(const Resource& resource, Finding& finding) const {
    if (finding.rule == &validation::kNameTooLong)
      return admission::Downgrade(finding, "unless the release has a shorter name");
    // Beside a values file, only a key that the values leave blank is meant to be given later.
    if (AwaitsValue(resource, finding.field) &&
        (group_.values_from == ValuesFrom::kDefaults ||
         OriginsInChart(group_, resource, {&finding, 1})[0].value.source != nullptr))
      admission::Downgrade(finding, "unless a value is given at installation");
  }

  // No chain of scalers is longer.
  static constexpr size_t kMaxScalersOfFile = 8;

  const Batch& batch_;
  const Group& group_;
  const WholeRepository& repository_;
  const admission::Settings& settings_;
  std::optional<KedaRelease> running_;
  OfflineCluster cluster_;
  bool has_patched_scaler_;
  std::optional<NearMisses> near_misses_;
  // By file and target. Files that are named together count as one.
  std::map<std::pair<const Source*, ObjectKey>, std::vector<const Resource*>> scalers_by_file_;
};

}  // namespace

std::vector<Batch> MakeBatches(std::span<const Group> groups) {
  std::vector<Batch> batches;
  for (const Group& group : groups) {
    std::map<std::string_view, Batch> namespaces;
    for (const Resource& resource : group.resources) {
      Batch& batch = namespaces[resource.key.ns];
      batch.resources.push_back(&resource);
      if (!resource.excluded && FindJudgedKind(resource.key.group, resource.key.kind))
        batch.judged.push_back(&resource);
    }
    for (auto& [ns, batch] : namespaces) {
      batch.group = &group;
      std::stable_partition(batch.judged.begin(), batch.judged.end(), std::not_fn(TakesOver));
      if (!batch.judged.empty()) batches.push_back(std::move(batch));
    }
  }
  return batches;
}

WholeRepository::WholeRepository(const Inputs& inputs, std::span<const Group> groups)
    : inputs(inputs), ignored_replicas(inputs) {
  for (const Group& group : groups) {
    for (const Resource& resource : group.resources) {
      objects.Add(resource, group);
      if (IsWorkload(resource.key)) workloads.emplace(resource.key.kind, resource.key.name);
    }
  }
}

std::vector<CheckedObject> CheckBatch(const Batch& batch, const WholeRepository& repository,
                                      const admission::Settings& settings, const Severities& severities,
                                      std::optional<KedaRelease> running) {
  BatchChecker checker(batch, repository, settings, running);
  std::vector<CheckedObject> all;
  all.reserve(batch.judged.size());
  for (const Resource* resource : batch.judged)
    all.emplace_back(checker.Admit(*resource)).Regrade(severities);
  return all;
}

}  // namespace scalegate::lint
