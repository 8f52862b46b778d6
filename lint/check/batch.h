#pragma once

#include <span>
#include <vector>

#include "lint/check/checked_object.h"
#include "lint/check/near_misses.h"
#include "lint/render/gitops.h"

namespace scalegate::lint {

// One namespace of one group. Scalers bear on each other only within one, so batches are checked in parallel.
struct Batch {
  const Group* group = nullptr;
  std::vector<const Resource*> resources{};
  std::vector<const Resource*> judged{};  // In the order in which they are admitted.
};

std::vector<Batch> MakeBatches(std::span<const Group> groups);

// What every batch may look up. It borrows the inputs and the groups.
struct WholeRepository {
  WholeRepository(const Inputs& inputs, std::span<const Group> groups);

  const Inputs& inputs;
  ResourceIndex objects;
  NearMisses::Names workloads;
  IgnoredReplicas ignored_replicas;
};

// One for each of `batch.judged`, with the rendered manifest. `running` is as in CheckOptions.
std::vector<CheckedObject> CheckBatch(const Batch& batch, const WholeRepository& repository,
                                      const admission::Settings& settings, const Severities& severities,
                                      std::optional<KedaRelease> running);

}  // namespace scalegate::lint
