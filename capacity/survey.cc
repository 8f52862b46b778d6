#include "capacity/survey.h"

#include <algorithm>
#include <set>

#include "inventory/ceiling.h"
#include "inventory/pod_requests.h"
#include "inventory/scaling.h"

namespace scalegate::capacity {
namespace {

constexpr std::string_view kScaledJobLabel = "scaledjob.keda.sh/name";

int64_t Replicas(int64_t count) { return std::clamp<int64_t>(count, 0, INT32_MAX); }

bool IsPlaceholder(const Value& pod) { return !pod["metadata"]["labels"][kBufferLabel].is_null(); }

// A Deployment, or a kind like it, names each ReplicaSet after itself and a hash.
std::string_view ParentName(std::string_view replica_set) {
  return replica_set.substr(0, replica_set.rfind('-'));
}

ObjectKey ControllerOf(const ObjectKey& key, const Value& object) {
  const Value& metadata = object["metadata"];
  if (const std::string_view name = metadata["labels"][kScaledJobLabel].string(); !name.empty()) {
    return KeyOf(Kind::kScaledJob, key.ns, name);
  }
  for (const Value& owner : metadata["ownerReferences"].items()) {
    if (!owner["controller"].boolean().value_or(false)) continue;
    return {std::string(GroupOf(owner["apiVersion"].string())), std::string(owner["kind"].string()), key.ns,
            std::string(owner["name"].string())};
  }
  return {};
}

}  // namespace

void CapacitySurvey::Add(const ObjectKey& key, const Value& object) {
  if (const std::optional<Kind> kind = FindJudgedKind(key.group, key.kind)) {
    return AddScaler(Subject(*kind, key.ns, object));
  }
  if (key.group.empty() && key.kind == "Pod") return AddPod(key, object);
  // A Job ends, so it counts through its pods. A Deployment's ReplicaSet counts through the Deployment.
  if (key.group == "batch" || (key.kind == "ReplicaSet" && !ControllerOf(key, object).name.empty())) return;

  std::optional<inventory::Summary> summary = inventory::Summarize(key, object);
  if (!summary) return;
  const Value& pod = object["spec"]["template"];
  if (const auto* node = std::get_if<inventory::Node>(&*summary)) {
    machines_[node->key] = {*node, object["spec"]["taints"]};
  } else if (const auto* quota = std::get_if<inventory::Quota>(&*summary)) {
    quotas_[key] = *quota;
  } else if (const auto* range = std::get_if<inventory::LimitRange>(&*summary)) {
    limit_ranges_[key] = *range;
  } else if (const auto* workload = std::get_if<inventory::Workload>(&*summary);
             workload != nullptr && !IsPlaceholder(pod)) {
    Add(*workload);
    if (const auto added = workloads_.find(key); added != workloads_.end()) {
      added->second.placement = ReadPlacement(pod["spec"]);
    }
  }
}

void CapacitySurvey::Add(const inventory::Workload& workload) {
  if (!workload.pod || workload.pod->containers.empty()) return;
  Value selector;
  for (const auto& [name, value] : workload.pod->node_selector) selector.Set(name, value);
  workloads_[workload.key] = {*workload.pod, ReadPlacement(Object{{"nodeSelector", selector}}),
                              Replicas(workload.replicas)};
}

void CapacitySurvey::AddScaler(const Subject& subject) {
  const std::optional<inventory::Scaler> scaler = inventory::CountedScaler(subject);
  // Knative makes a knative Function's Deployment, so there is no pod template to count.
  if (!scaler || (!subject.target() && subject.kind() != Kind::kScaledJob)) return;
  scalers_[scaler->key] = *scaler;
  scalers_[scaler->key].ceiling = inventory::FindCeiling(subject, keda_).value().pods();
  if (subject.target()) {
    target_versions_[scaler->target] = subject.target()->api_version;
  } else {
    workloads_[scaler->key] = {*inventory::JobWorkload(subject).pod,
                               ReadPlacement(subject.spec().value()["jobTargetRef"]["template"]["spec"]), 0,
                               inventory::PodsPerReplica(subject)};
  }
}

void CapacitySurvey::AddPod(const ObjectKey& key, const Value& pod) {
  const std::string_view phase = pod["status"]["phase"].string();
  if (phase == "Succeeded" || phase == "Failed" || IsPlaceholder(pod)) return;
  pods_[key] = {.pod = inventory::SummarizePodTemplate(pod),
                .placement = ReadPlacement(pod["spec"]),
                .pods = 1,
                .node = std::string(pod["spec"]["nodeName"].string()),
                .owner = ControllerOf(key, pod)};
}

std::vector<inventory::Read> CapacitySurvey::MissingTargets() const {
  std::vector<inventory::Read> missing;
  for (const auto& [key, api_version] : target_versions_) {
    if (!workloads_.contains(key)) missing.push_back({key, api_version});
  }
  return missing;
}

CapacityInput CapacitySurvey::Finish() const {
  CapacityInput input;
  for (const auto& [key, machine] : machines_) {
    if (machine.node.schedulable) input.machines.push_back(machine);
  }
  for (const auto& [key, quota] : quotas_) {
    if (!quota.scoped) input.quotas.push_back(quota);
  }
  std::map<ObjectKey, int64_t> maximums;
  std::set<ObjectKey> has_own_scaler;
  for (const auto& [key, scaler] : scalers_) {
    int64_t pods = scaler.ceiling;
    if (key.Is(Kind::kScaledJob) && pods == INT32_MAX) {
      input.unbounded.push_back(key);
      pods = Replicas(scaler.max * workloads_.at(key).pods_per_job);
    }
    maximums[scaler.target] = std::max(maximums[scaler.target], pods);
    if (!scaler.only_in_sum) has_own_scaler.insert(scaler.target);
  }
  for (const auto& [key, scaler] : scalers_) {
    // KEDA's HPA would only repeat what is said of its ScaledObject.
    if (scaler.only_in_sum && has_own_scaler.contains(scaler.target)) continue;
    if (!workloads_.contains(scaler.target)) input.not_counted.push_back(scaler);
  }

  std::map<std::string, std::vector<inventory::LimitRange>> ranges;  // By namespace.
  for (const auto& [key, range] : limit_ranges_) ranges[key.ns].push_back(range);
  const auto add = [&](const ObjectKey& key, const PodGroup& source) -> Demand& {
    input.demands.push_back({key, inventory::PodRequests(source.pod, ranges[key.ns]), source.placement,
                             source.pods, source.pods, false, source.node,
                             inventory::PodLimits(source.pod, ranges[key.ns])});
    return input.demands.back();
  };
  std::set<std::pair<std::string_view, std::string_view>> parents;
  for (const auto& [key, source] : workloads_) parents.emplace(key.ns, key.name);
  std::map<ObjectKey, int64_t> running;
  for (const auto& [key, pod] : pods_) {
    if (workloads_.contains(pod.owner)) {
      ++running[pod.owner];
    } else if (pod.owner.kind != "ReplicaSet" || !parents.contains({key.ns, ParentName(pod.owner.name)})) {
      add(key, pod);
    }
  }

  for (const auto& [key, source] : workloads_) {
    Demand& demand = add(key, source);
    demand.on_every_node = key.kind == "DaemonSet";
    if (demand.on_every_node && !input.machines.empty()) {
      demand.now = std::ranges::count_if(
          input.machines, [&](const Machine& machine) { return CanSchedule(machine, demand.placement); });
    } else if (demand.on_every_node || key.Is(Kind::kScaledJob)) {
      demand.now = running[key];
    }
    demand.at_maximum = std::max(demand.now, maximums[key]);
  }
  std::ranges::sort(input.demands, {}, &Demand::key);
  return input;
}

}  // namespace scalegate::capacity
