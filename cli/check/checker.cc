#include "cli/check/checker.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "inventory/scalers.h"
#include "policy/policy_set.h"

namespace scalegate::cli {
namespace {

std::optional<inventory::Scaler> AsScaler(const Manifest& manifest) {
  const std::optional<Kind> kind = FindJudgedKind(manifest.key.group, manifest.key.kind);
  return kind ? inventory::SummarizeScaler(Subject(*kind, manifest.key.ns, manifest.object)) : std::nullopt;
}

// Everything but the scalers, which join the inventory as they are judged.
class Surroundings {
 public:
  Surroundings(std::span<const Manifest> manifests, inventory::Inventory& inventory) : inventory_(inventory) {
    std::map<ObjectKey, const Manifest*> first;
    for (const Manifest& manifest : manifests) {
      if (AsScaler(manifest)) continue;
      inventory_.Put(manifest.key, manifest.object);
      const auto [earlier, is_first] = first.emplace(manifest.key, &manifest);
      if (is_first || earlier->second->source == manifest.source) continue;
      repeated_[earlier->second->source].insert(earlier->second);
      repeated_[manifest.source].insert(&manifest);
    }
  }

  // Where files define one object differently, as those of two environments may, a file sees its own.
  void Enter(const Source* source) {
    if (std::exchange(current_, source) == source) return;
    for (const Manifest* manifest : repeated_[source]) inventory_.Put(manifest->key, manifest->object);
  }

 private:
  inventory::Inventory& inventory_;
  std::map<const Source*, std::set<const Manifest*>> repeated_;
  const Source* current_ = nullptr;
};

policy::PolicySet PoliciesAmong(std::span<const Manifest> manifests) {
  std::vector<Value> policies;
  for (const Manifest& manifest : manifests) {
    if (manifest.key.Is(Kind::kScalingPolicy)) policies.push_back(manifest.object);
  }
  return policy::PolicySet(policies);
}

CheckedObject CheckObject(const Manifest& manifest, const admission::Settings& settings,
                          const inventory::Inventory& inventory) {
  inventory::ClusterView view(inventory, inventory::ClusterView::Coverage::kManifests);
  const auto request = [&](const Value& object) {
    return admission::Request{.kind = FindJudgedKind(manifest.key.group, manifest.key.kind).value(),
                              .ns = manifest.key.ns,
                              .object = object,
                              .offline = true,
                              .func_yaml = manifest.from_func_yaml};
  };
  CheckedObject checked{&manifest, admission::Mutate(request(manifest.object), settings, view).object};
  checked.findings = admission::Validate(request(checked.stored()), settings, view).findings;
  // What a policy only records is for `audit`; whoever applies the manifest would not see it.
  std::erase_if(checked.findings, [](const Finding& each) { return each.severity == Severity::kAudit; });
  return checked;
}

}  // namespace

bool CheckedObject::denied() const {
  return std::ranges::count(findings, Severity::kDeny, &Finding::severity) > 0;
}

std::vector<CheckedObject> CheckManifests(std::span<const Manifest> manifests,
                                          const triggers::ScalerCatalog& catalog, KedaRelease keda) {
  const policy::PolicySet policies = PoliciesAmong(manifests);
  const admission::Settings settings{
      .catalog = catalog, .policies = policies, .now = std::chrono::system_clock::now(), .keda = {keda}};
  inventory::Inventory inventory;
  Surroundings surroundings(manifests, inventory);

  // As in a cluster, the second scaler of a workload is the one at fault, and a scaler that takes over from
  // another comes after it.
  std::vector<const Manifest*> order;
  for (const Manifest& manifest : manifests) {
    if (FindJudgedKind(manifest.key.group, manifest.key.kind)) order.push_back(&manifest);
  }
  std::stable_partition(order.begin(), order.end(), [](const Manifest* manifest) {
    const std::optional<inventory::Scaler> scaler = AsScaler(*manifest);
    return !scaler || (scaler->replaces.empty() && !scaler->adopts_hpa);
  });

  std::vector<CheckedObject> objects;
  objects.reserve(order.size());
  for (const Manifest* manifest : order) {
    surroundings.Enter(manifest->source);
    objects.push_back(CheckObject(*manifest, settings, inventory));
    // One that clashes with the others would not be stored, so later ones are not told about it as well.
    const bool clashes = std::ranges::any_of(objects.back().findings, [](const Finding& finding) {
      return finding.severity == Severity::kDeny && finding.basis == Basis::kCluster;
    });
    if (!clashes) inventory.Put(manifest->key, objects.back().stored());
  }
  std::ranges::sort(objects, {}, &CheckedObject::manifest);
  return objects;
}

}  // namespace scalegate::cli
