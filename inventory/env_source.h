#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "inventory/cluster_view.h"
#include "resources/subject.h"

// Where the `…FromEnv` keys of a ScaledObject or a ScaledJob get their values. KEDA resolves them all in one
// container: the first, unless envSourceContainerName names another.
namespace scalegate::inventory {

struct EnvRead {
  size_t trigger;
  std::string_view parameter;  // "host" of `hostFromEnv`.
  Field key;                   // Its value names the variable.
};

// Leaves out a key whose parameter is also given directly, since the trigger does not need the variable.
std::vector<EnvRead> EnvReads(const Subject& subject);

Field EnvSourceField(const Subject& subject);

// The pod template whose environment KEDA reads: a ScaledJob's own, or the target's if that is known.
class EnvSourcePod {
 public:
  EnvSourcePod(const Subject& subject, ClusterView& cluster);
  EnvSourcePod(const EnvSourcePod&) = delete;

  const PodTemplate* get() const { return pod_; }

 private:
  std::optional<PodTemplate> own_;
  const PodTemplate* pod_ = nullptr;
};

bool DefinesAll(const Container& container, const std::vector<EnvRead>& reads);

// At most one of these is set. Neither is if no container has every variable, or if the first one may get
// them through envFrom.
struct ContainerChoice {
  const Container* chosen = nullptr;
  std::vector<std::string_view> disagreeing{};
};

ContainerChoice ChooseContainer(const PodTemplate& pod, const std::vector<EnvRead>& reads);

}  // namespace scalegate::inventory
