#include "policy/policy_index.h"

#include <algorithm>

namespace scalegate::policy {
namespace {

using Requirement = LabelSelector::Requirement;

// The API server gives every namespace this label, so it is known without a look-up.
constexpr std::string_view kNamespaceNameLabel = "kubernetes.io/metadata.name";

std::string LabelText(std::string_view key, std::string_view value) {
  return std::string(key).append("=").append(value);
}

// The narrowest requirement that needs a label to be there, or null.
const Requirement* RequiredLabel(const LabelSelector& selector) {
  const auto rank = [](const Requirement& requirement) {
    return std::tuple(requirement.negated, requirement.values.empty(),
                      requirement.key != kNamespaceNameLabel);
  };
  const auto best = std::ranges::min_element(selector.requirements, {}, rank);
  return best == selector.requirements.end() || best->negated ? nullptr : &*best;
}

enum class Match { kNo, kUndecided, kYes };

Match Test(const ScalingPolicy& policy, const Subject& subject, inventory::ClusterView& cluster) {
  if (!Includes(policy.kinds, subject.kind())) return Match::kNo;
  if (!SelectsLabelsOf(policy, subject.object())) return Match::kNo;
  Match match = Match::kYes;
  const std::string& name = subject.key().ns;
  for (const Requirement& requirement : policy.namespace_selector.requirements) {
    if (name.empty()) return Match::kNo;
    std::optional<std::string_view> value = name;
    if (requirement.key != kNamespaceNameLabel) {
      const inventory::Lookup<inventory::Namespace> ns = cluster.FindNamespace(name);
      if (ns.absent) return Match::kNo;
      if (ns.found == nullptr) {
        match = Match::kUndecided;
        continue;
      }
      const auto label = ns.found->labels.find(requirement.key);
      value = label == ns.found->labels.end() ? std::nullopt : std::optional<std::string_view>(label->second);
    }
    if (!requirement.MetBy(value)) return Match::kNo;
  }
  return match;
}

}  // namespace

bool SelectsLabelsOf(const ScalingPolicy& policy, const Value& object) {
  return std::ranges::all_of(policy.object_selector.requirements, [&](const Requirement& requirement) {
    const Value& label = object["metadata"]["labels"][requirement.key];
    return requirement.MetBy(label.is_null() ? std::nullopt : std::optional(label.string()));
  });
}

void PolicyIndex::Add(std::shared_ptr<const ScalingPolicy> policy) {
  const size_t position = policies_.size();
  const auto file = [&](ByLabel& index, const Requirement& requirement) {
    if (requirement.values.empty()) index[requirement.key].push_back(position);
    for (const std::string& value : requirement.values)
      index[LabelText(requirement.key, value)].push_back(position);
  };
  const Requirement* of_namespace = RequiredLabel(policy->namespace_selector);
  const Requirement* of_object = RequiredLabel(policy->object_selector);
  if (of_namespace != nullptr && of_namespace->key == kNamespaceNameLabel) {
    file(by_namespace_name_, *of_namespace);
  } else if (of_namespace != nullptr && (of_object == nullptr || !of_namespace->values.empty())) {
    file(by_namespace_label_, *of_namespace);
    need_namespace_.push_back(position);
  } else if (of_object != nullptr) {
    file(by_object_label_, *of_object);
  } else {
    unfiled_.push_back(position);
  }
  policies_.push_back(std::move(policy));
}

PolicyIndex::Positions PolicyIndex::Candidates(const Subject& subject, const inventory::Namespace* ns) const {
  Positions candidates = unfiled_;
  const auto collect = [&](const ByLabel& index, std::string_view key, std::string_view value) {
    if (index.empty()) return;
    for (const std::string& label : {std::string(key), LabelText(key, value)}) {
      const auto filed = index.find(label);
      if (filed != index.end())
        candidates.insert(candidates.end(), filed->second.begin(), filed->second.end());
    }
  };
  collect(by_namespace_name_, kNamespaceNameLabel, subject.key().ns);
  if (ns != nullptr) {
    for (const auto& [key, value] : ns->labels) collect(by_namespace_label_, key, value);
  }
  for (const Member& label : subject.object()["metadata"]["labels"].members()) {
    collect(by_object_label_, label.key, label.value.string());
  }
  std::ranges::sort(candidates);
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
  return candidates;
}

Matches PolicyIndex::Find(const Subject& subject, inventory::ClusterView& cluster) const {
  Matches matches;
  // No policy applies to a policy, so none can block a repair.
  if (subject.kind() == Kind::kScalingPolicy) return matches;
  const auto test = [&](size_t position) {
    const ScalingPolicy& policy = *policies_[position];
    const Match match = Test(policy, subject, cluster);
    if (match == Match::kYes) matches.policies.push_back(&policy);
    if (match == Match::kUndecided && matches.undecided.size() < kMaxUndecided)
      matches.undecided.push_back(policy.name);
  };
  const bool needs_namespace = !need_namespace_.empty() && !subject.key().ns.empty();
  const auto ns =
      needs_namespace ? cluster.FindNamespace(subject.key().ns) : inventory::Lookup<inventory::Namespace>();
  for (const size_t position : Candidates(subject, ns.found)) test(position);
  if (needs_namespace && ns.found == nullptr && !ns.absent) {
    for (const size_t position : need_namespace_) {
      if (matches.undecided.size() == kMaxUndecided) break;
      test(position);
    }
  }
  return matches;
}

}  // namespace scalegate::policy
