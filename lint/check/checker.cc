#include "lint/check/checker.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/wording.h"
#include "inventory/scalers.h"
#include "lint/check/groups.h"
#include "lint/check/patches.h"
#include "lint/check/surroundings.h"
#include "lint/input/objects.h"
#include "lint/input/parallel.h"
#include "policy/policy_index.h"
#include "policy/policy_set.h"

namespace scalegate::lint {
namespace {

std::optional<Kind> JudgedKind(const ObjectKey& key) { return FindJudgedKind(key.group, key.kind); }

// One namespace of one group. Scalers bear on each other only within one, so these are checked in parallel.
struct Batch {
  std::vector<const Resource*> resources{};
  std::vector<const Resource*> judged{};
  std::vector<CheckedObject> checked{};  // In the order of `judged`.
  std::vector<std::pair<const Manifest*, Finding>> withheld{};
};

// As in a cluster, the second scaler of a workload is the one at fault, and a scaler that takes over from
// another comes after it.
bool TakesOver(const Resource* resource) {
  const std::optional<inventory::Scaler> scaler = inventory::SummarizeScaler(
      Subject(*JudgedKind(resource->key), resource->key.ns, resource->manifest->object));
  return scaler && (!scaler->replaces.empty() || scaler->adopts_hpa);
}

std::vector<Batch> MakeBatches(const std::vector<Group>& groups) {
  std::vector<Batch> batches;
  for (const Group& group : groups) {
    std::map<std::string_view, Batch> namespaces;
    for (const Resource& resource : group) {
      Batch& batch = namespaces[resource.key.ns];
      batch.resources.push_back(&resource);
      if (JudgedKind(resource.key)) batch.judged.push_back(&resource);
    }
    for (auto& [ns, batch] : namespaces) {
      std::stable_partition(batch.judged.begin(), batch.judged.end(), std::not_fn(TakesOver));
      if (!batch.judged.empty()) batches.push_back(std::move(batch));
    }
  }
  return batches;
}

class BatchChecker {
 public:
  BatchChecker(const admission::Settings& settings, const CheckOptions& options,
               const ResourceIndex& repository)
      : settings_(settings),
        severities_(options.severities),
        running_(options.running),
        repository_(repository) {}

  void Check(Batch& batch) const {
    bool has_patches = false;
    batch.checked = CheckInForm(batch, Form::kAsWritten, has_patches);
    if (!has_patches) return;
    const std::vector<CheckedObject> patched = CheckInForm(batch, Form::kPatched, has_patches);
    for (size_t index = 0; index < patched.size(); ++index) {
      CheckedObject& checked = batch.checked[index];
      std::erase_if(checked.findings, [&](const Finding& finding) {
        if (HasLike(patched[index].findings, finding)) return false;
        batch.withheld.emplace_back(checked.manifest, finding);
        return true;
      });
    }
  }

 private:
  std::vector<CheckedObject> CheckInForm(const Batch& batch, Form form, bool& has_patches) const {
    Surroundings surroundings(batch.resources, repository_, form);
    std::vector<CheckedObject> all;
    all.reserve(batch.judged.size());
    for (const Resource* resource : batch.judged) {
      has_patches = has_patches || !resource->patches.empty();
      const std::shared_ptr<const Manifest> manifest = InForm(*resource, form);
      all.push_back(manifest ? Admit(*manifest, resource->key, surroundings) : CheckedObject{});
      all.back().manifest = resource->manifest;
    }
    has_patches = has_patches || surroundings.has_patches();
    return all;
  }

  CheckedObject Admit(const Manifest& manifest, const ObjectKey& key, Surroundings& surroundings) const {
    const Subject subject(*JudgedKind(key), key.ns, manifest.object);
    surroundings.PrepareFor(subject, manifest.source->name());
    CheckedObject checked = CheckObject(manifest, key.ns, settings_, surroundings.inventory(), running_);
    Regrade(manifest, checked.findings);
    // A workload of another group may only share the name, so no edit rests on it.
    if (subject.target() && !surroundings.Holds(subject.target()->key)) {
      for (Finding& finding : checked.findings) {
        if (finding.basis == Basis::kPodTemplate) finding.edit.reset();
      }
    }
    // One that clashes with the others would not be stored, so later ones are not told about it as well.
    const bool clashes = std::ranges::any_of(checked.findings, [](const Finding& finding) {
      return finding.severity == Severity::kDeny && finding.basis == Basis::kCluster;
    });
    if (!clashes && IsScaler(key) && !IsForKeda1(manifest.object))
      surroundings.inventory().Put(key, checked.stored());
    return checked;
  }

  void Regrade(const Manifest& manifest, std::vector<Finding>& findings) const {
    std::erase_if(findings, [&](const Finding& finding) {
      const auto asked = severities_.find(finding.rule);
      return std::ranges::count(manifest.ignored, finding.rule) > 0 ||
             (asked != severities_.end() && !asked->second);
    });
    for (Finding& finding : findings) {
      if (const auto asked = severities_.find(finding.rule); asked != severities_.end())
        finding.severity = *asked->second;
    }
  }

  const admission::Settings& settings_;
  const Severities& severities_;
  std::optional<KedaRelease> running_;
  const ResourceIndex& repository_;
};

// Leaves one object for each manifest, shown in the namespace of its first findings.
std::vector<CheckedObject> Merge(std::vector<Batch>& batches, std::vector<Manifest>& manifests) {
  std::vector<CheckedObject> merged(manifests.size());
  for (Batch& batch : batches) {
    for (CheckedObject& checked : batch.checked) {
      const size_t index = checked.manifest - manifests.data();
      CheckedObject& into = merged[index];
      if (into.findings.empty()) {
        into = std::move(checked);
        manifests[index].key.ns = batch.judged.front()->key.ns;
        continue;
      }
      for (Finding& finding : checked.findings) {
        if (!HasLike(into.findings, finding)) into.findings.push_back(std::move(finding));
      }
    }
  }
  std::erase_if(merged, [](const CheckedObject& checked) { return checked.manifest == nullptr; });
  return merged;
}

// An edit of a base must suit every overlay, also one that has no finding.
void DropEditsThatBreakPatches(const std::vector<Batch>& batches, std::vector<CheckedObject>& objects) {
  for (const Batch& batch : batches) {
    for (const Resource* resource : batch.judged) {
      for (Finding& finding :
           std::ranges::lower_bound(objects, resource->manifest, {}, &CheckedObject::manifest)->findings) {
        const auto is_broken = [&](const Patch* patch) { return BreaksPatch(*finding.edit, *patch); };
        if (finding.edit && std::ranges::any_of(resource->patches, is_broken)) finding.edit.reset();
      }
    }
  }
}

void NoteUndecidedPolicies(const std::vector<Batch>& batches, std::vector<std::string>& notes) {
  std::set<std::string_view> policies;
  std::set<std::string_view> namespaces;
  for (const Batch& batch : batches) {
    for (const CheckedObject& checked : batch.checked) {
      policies.insert(checked.undecided_policies.begin(), checked.undecided_policies.end());
      if (!checked.undecided_policies.empty()) namespaces.insert(batch.judged.front()->key.ns);
    }
  }
  if (policies.empty()) return;
  notes.push_back(
      fmt::format("ScalingPolicy {}{} could not be applied, as Namespace {} is not among the inputs",
                  QuoteList(std::vector(policies.begin(), policies.end()), "and"),
                  policies.size() >= policy::kMaxUndecided ? ", and perhaps others," : "",
                  QuoteList(std::vector(namespaces.begin(), namespaces.end()))));
}

void NotePatches(const std::vector<Batch>& batches, const std::vector<CheckedObject>& objects,
                 std::vector<std::string>& notes) {
  std::set<std::tuple<const Manifest*, const Rule*, std::string>> withheld;
  std::set<const Manifest*> patched;
  for (const Batch& batch : batches) {
    for (const auto& [manifest, finding] : batch.withheld) {
      if (!HasLike(std::ranges::lower_bound(objects, manifest, {}, &CheckedObject::manifest)->findings,
                   finding))
        withheld.emplace(manifest, finding.rule, finding.field.ToString());
    }
    for (const Resource* resource : batch.judged) {
      if (std::ranges::any_of(resource->patches, &Patch::is_written)) patched.insert(resource->manifest);
    }
  }
  std::string note;
  if (!patched.empty())
    note += fmt::format("did not judge the patches of {}; ", Count(std::ssize(patched), "object"));
  if (!withheld.empty())
    note += fmt::format("withheld {} that a patch may fix; ", Count(std::ssize(withheld), "finding"));
  if (!note.empty()) notes.push_back(note + "check the output of `kubectl kustomize` too");
}

void CountPlaceholders(const std::vector<CheckedObject>& objects, std::vector<std::string>& notes) {
  int64_t count = 0;
  for (const CheckedObject& checked : objects) count += std::ssize(checked.manifest->placeholders);
  if (count > 0) notes.push_back(fmt::format("did not judge {} with a placeholder", Count(count, "value")));
}

}  // namespace

std::vector<CheckedObject> CheckManifests(Inputs& inputs, const CheckOptions& options) {
  const Result<std::vector<Group>> groups = GroupManifests(inputs);
  if (!groups) {
    inputs.errors.push_back({&inputs.sources.emplace_back("kustomization.yaml", ""), groups.error()});
    return {};
  }
  std::vector<Value> policy_objects;
  for (const Manifest& manifest : inputs.manifests) {
    if (manifest.key.Is(Kind::kScalingPolicy)) policy_objects.push_back(manifest.object);
  }
  const policy::PolicySet policies(policy_objects);
  const admission::Settings settings{.catalog = options.catalog,
                                     .policies = policies,
                                     .now = std::chrono::system_clock::now(),
                                     .keda = {options.keda}};
  ResourceIndex repository;
  for (const Group& group : *groups) {
    for (const Resource& resource : group) repository.Add(resource);
  }

  std::vector<Batch> batches = MakeBatches(*groups);
  const BatchChecker checker(settings, options, repository);
  ParallelFor(batches.size(), [&](size_t index) { checker.Check(batches[index]); });
  NoteUndecidedPolicies(batches, inputs.notes);
  std::vector<CheckedObject> objects = Merge(batches, inputs.manifests);
  DropEditsThatBreakPatches(batches, objects);
  NotePatches(batches, objects, inputs.notes);
  CountPlaceholders(objects, inputs.notes);
  return objects;
}

}  // namespace scalegate::lint
