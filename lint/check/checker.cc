#include "lint/check/checker.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/wording.h"
#include "lint/check/batch.h"
#include "lint/check/merger.h"
#include "lint/check/values_triggers.h"
#include "lint/input/parallel.h"
#include "lint/render/charts.h"
#include "lint/render/overlays.h"
#include "policy/policy_index.h"
#include "policy/policy_set.h"

namespace scalegate::lint {
namespace {

// A policy applies to every group, unless groups differ on it. Then each has its own version, or none.
class GroupPolicies {
 public:
  GroupPolicies(std::span<const Group> groups, std::vector<std::string>& notes) {
    std::map<std::string_view, std::pair<const Group*, const Value*>> first;
    std::set<std::string_view> disputed;
    ForEachPolicy(groups, [&](const Group& group, const Resource& policy) {
      const Value& spec = policy.manifest->object["spec"];
      const auto& [owner, known] = first.try_emplace(policy.key.name, &group, &spec).first->second;
      if (owner != &group && *known != spec) disputed.insert(policy.key.name);
    });
    std::vector<Value> common;
    std::map<const Group*, std::vector<Value>> own;
    ForEachPolicy(groups, [&](const Group& group, const Resource& policy) {
      if (disputed.contains(policy.key.name)) {
        own[&group].push_back(policy.manifest->object);
      } else if (first[policy.key.name].first == &group) {
        common.push_back(policy.manifest->object);
      }
    });
    sets_.try_emplace(nullptr, common);
    for (auto& [group, objects] : own) {
      objects.insert(objects.end(), common.begin(), common.end());
      sets_.try_emplace(group, objects);
    }
    if (disputed.empty()) return;
    notes.push_back(
        fmt::format("ScalingPolicy {} has several versions, so each applies only to what is deployed with it",
                    QuoteList(std::vector(disputed.begin(), disputed.end()), "and")));
  }

  const policy::PolicySet& For(const Group* group) const {
    return sets_.at(sets_.contains(group) ? group : nullptr);
  }

 private:
  template <typename Visitor>
  static void ForEachPolicy(std::span<const Group> groups, Visitor visit) {
    for (const Group& group : groups) {
      for (const Resource& resource : group.resources) {
        if (resource.key.Is(Kind::kScalingPolicy) && !resource.excluded) visit(group, resource);
      }
    }
  }

  std::map<const Group*, policy::PolicySet> sets_;
};

std::string DescribeRendered(std::span<const Group> groups) {
  std::set<std::string_view> overlays;
  int64_t releases = 0;
  std::set<std::string_view> charts;
  for (const Group& group : groups) {
    for (const Resource& resource : group.resources) {
      if (group.type == Group::Type::kOverlay && !resource.rendered_with.empty())
        overlays.insert(resource.rendered_with);
    }
    if (group.type != Group::Type::kChart) continue;
    ++releases;
    charts.insert(group.folder);
  }
  std::vector<std::string> parts;
  if (!overlays.empty()) parts.push_back(Count(std::ssize(overlays), "kustomization"));
  if (releases > 0)
    parts.push_back(
        fmt::format("{} with {} of values", Count(std::ssize(charts), "chart"), Count(releases, "set")));
  return JoinList(parts, "and");
}

// Says what kept the verdicts from being complete.
class Gaps {
 public:
  void Add(const Resource& resource, const CheckedObject& checked) {
    policies_.insert(checked.undecided_policies.begin(), checked.undecided_policies.end());
    if (!checked.undecided_policies.empty()) namespaces_.insert(resource.key.ns);
    const Manifest& written = resource.written != nullptr ? *resource.written : *resource.manifest;
    for (const FieldPath& field : resource.manifest->placeholders)
      placeholders_[written.source->name()].emplace(written.object.position().line, field.ToString());
  }

  void AddNotes(Inputs& inputs) const {
    if (!policies_.empty()) {
      inputs.notes.push_back(
          fmt::format("ScalingPolicy {}{} could not be applied, as Namespace {} is not among the inputs",
                      QuoteList(std::vector<std::string_view>(policies_.begin(), policies_.end()), "and"),
                      policies_.size() >= policy::kMaxUndecided ? ", and perhaps others," : "",
                      QuoteList(std::vector(namespaces_.begin(), namespaces_.end()))));
    }
    int64_t count = 0;
    std::vector<std::string> files;
    for (const auto& [file, fields] : placeholders_) {
      files.push_back(file);
      count += std::ssize(fields);
    }
    if (count > 0) {
      inputs.notes.push_back(fmt::format("did not judge {} with a placeholder, in {}", Count(count, "value"),
                                         JoinList(files, "and")));
    }
    if (!inputs.unchecked.empty()) {
      inputs.notes.push_back("could not check the scalers in " +
                             JoinList(std::vector(inputs.unchecked.begin(), inputs.unchecked.end()), "and") +
                             "; pipe the finished manifests to `scalegate check -`");
    }
  }

 private:
  std::set<std::string> policies_;
  std::set<std::string_view> namespaces_;
  std::map<std::string, std::set<std::pair<uint32_t, std::string>>>
      placeholders_;  // By file, with the object's line.
};

}  // namespace

std::vector<CheckedObject> CheckManifests(Inputs& inputs, const CheckOptions& options) {
  std::vector<Group> groups = GroupManifests(inputs, options.render.enabled);
  RenderedCharts charts;
  // Nothing in a chart is ever fixed, so the rounds of fixing do without them.
  if (inputs.options.mode == LoadMode::kAsApplied && inputs.edited.empty())
    charts = RenderCharts(inputs, groups, options.render);
  std::ranges::move(charts.groups, std::back_inserter(groups));
  inputs.rendered = DescribeRendered(groups);

  const GroupPolicies policies(groups, inputs.notes);
  const auto now = std::chrono::system_clock::now();
  const auto settings_for = [&](const Group* group) {
    return admission::Settings{
        .catalog = options.catalog, .policies = policies.For(group), .now = now, .keda = options.keda};
  };
  const WholeRepository repository(inputs, groups);
  const std::vector<Batch> batches = MakeBatches(groups);
  std::vector<std::vector<CheckedObject>> checked(batches.size());
  ParallelFor(batches.size(), [&](size_t index) {
    const Batch& batch = batches[index];
    checked[index] =
        CheckBatch(batch, repository, settings_for(batch.group), options.severities, options.running);
  });

  Merger merger(inputs);
  Gaps gaps;
  for (size_t index = 0; index < batches.size(); ++index) {
    const Batch& batch = batches[index];
    for (size_t each = 0; each < batch.judged.size(); ++each) {
      gaps.Add(*batch.judged[each], checked[index][each]);
      merger.Add(*batch.group, *batch.judged[each], std::move(checked[index][each]));
    }
  }
  std::vector<CheckedObject> objects = std::move(merger).Finish();
  for (CheckedObject& values : CheckTriggersInValues(charts.unused_values, settings_for(nullptr), inputs))
    objects.emplace_back(std::move(values)).Regrade(options.severities);
  gaps.AddNotes(inputs);
  return objects;
}

}  // namespace scalegate::lint
