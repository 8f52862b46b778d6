#pragma once

#include <map>
#include <string>
#include <vector>

#include "capacity/placement.h"
#include "inventory/cluster_view.h"
#include "resources/keda_release.h"

namespace scalegate::capacity {

// The pods of one workload, or one pod that has none.
struct Demand {
  ObjectKey key;
  inventory::Resources requests;  // Of each pod.
  Value placement;
  int64_t now = 0;
  int64_t at_maximum = 0;  // Never below `now`.
  bool on_every_node = false;
  std::string node{};             // Where a single pod runs.
  inventory::Resources limits{};  // Of each pod, by the names that quotas use.
};

// What capacity is worked out from. Everything is in key order.
struct CapacityInput {
  std::vector<Demand> demands;
  std::vector<Machine> machines;         // Without the cordoned ones.
  std::vector<inventory::Quota> quotas;  // Without those that cover only some pods.
  // Scalers whose target, or its pod template, was not among the objects.
  std::vector<inventory::Scaler> not_counted;
  // ScaledJobs that can run any number of Jobs. Each is counted at its maximum.
  std::vector<ObjectKey> unbounded;
};

// Labels the placeholder pods. They give way to any other pod, so they are no demand.
inline constexpr std::string_view kBufferLabel = "scalegate.dev/buffer";

// Gathers the input from a cluster's objects or from manifests, in any order. Not thread-safe.
class CapacitySurvey {
 public:
  // For the scalers that are added after it.
  void set_keda(KedaRelease keda) { keda_ = keda; }
  // Ignores a kind that has no bearing on capacity. An object replaces an earlier one of its key.
  void Add(const ObjectKey& key, const Value& object);
  // For a custom workload of which only the summary could be had.
  void Add(const inventory::Workload& workload);

  // The targets of scalers that have not been added.
  std::vector<inventory::Read> MissingTargets() const;
  CapacityInput Finish() const;

 private:
  struct PodGroup {
    inventory::PodTemplate pod;
    Value placement;
    int64_t pods = 0;
    int64_t pods_per_job = 1;
    std::string node{};
    ObjectKey owner{};  // Of a pod.
  };

  void AddScaler(const Subject& subject);
  void AddPod(const ObjectKey& key, const Value& pod);

  KedaRelease keda_ = kDefaultRelease;
  std::map<ObjectKey, inventory::LimitRange> limit_ranges_;
  std::map<ObjectKey, PodGroup> workloads_;
  std::map<ObjectKey, PodGroup> pods_;
  std::map<ObjectKey, inventory::Scaler> scalers_;
  std::map<ObjectKey, std::string> target_versions_;
  std::map<ObjectKey, Machine> machines_;
  std::map<ObjectKey, inventory::Quota> quotas_;
};

}  // namespace scalegate::capacity
