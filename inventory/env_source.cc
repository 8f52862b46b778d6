#include "inventory/env_source.h"

#include <algorithm>

#include "base/text.h"

namespace scalegate::inventory {
namespace {

// Each read costs a pass over the pod's variables, so a hostile object must not have thousands.
constexpr size_t kMaxKeys = 64;

std::optional<std::string_view> ParameterOf(std::string_view key) {
  for (const std::string_view suffix : {"FromEnv", "FromEnvFile"}) {
    if (key.ends_with(suffix)) return key.substr(0, key.size() - suffix.size());
  }
  return std::nullopt;
}

bool Agree(const Container& one, const Container& other, const std::vector<EnvRead>& reads) {
  return std::ranges::all_of(reads, [&](const EnvRead& read) {
    return one.FindVariable(read.key.string())->definition ==
           other.FindVariable(read.key.string())->definition;
  });
}

}  // namespace

std::vector<EnvRead> EnvReads(const Subject& subject) {
  const Field triggers = subject.triggers();
  std::vector<EnvRead> reads;
  size_t keys = 0;
  for (size_t index = 0; index < triggers.value().items().size(); ++index) {
    const Value& metadata = triggers.value().At(index)["metadata"];
    for (const Member& member : metadata.members()) {
      const std::optional<std::string_view> parameter = ParameterOf(member.key);
      if (!parameter || Trim(member.value.string()).empty()) continue;
      if (++keys > kMaxKeys) return reads;
      if (Trim(metadata[*parameter].string()).empty()) {
        reads.push_back({index, *parameter, triggers.At(index)["metadata"].Child(member)});
      }
    }
  }
  return reads;
}

Field EnvSourceField(const Subject& subject) {
  return (subject.kind() == Kind::kScaledJob ? subject.spec()
                                             : subject.spec()["scaleTargetRef"])["envSourceContainerName"];
}

EnvSourcePod::EnvSourcePod(const Subject& subject, ClusterView& cluster) {
  if (subject.kind() == Kind::kScaledJob) {
    pod_ = &own_.emplace(SummarizePodTemplate(subject.spec().value()["jobTargetRef"]["template"]));
  } else if (subject.target()) {
    const Workload* workload = cluster.FindWorkload(*subject.target()).found;
    if (workload != nullptr && workload->pod) pod_ = &*workload->pod;
  }
}

bool DefinesAll(const Container& container, const std::vector<EnvRead>& reads) {
  return std::ranges::all_of(
      reads, [&](const EnvRead& read) { return container.FindVariable(read.key.string()) != nullptr; });
}

ContainerChoice ChooseContainer(const PodTemplate& pod, const std::vector<EnvRead>& reads) {
  if (pod.containers.empty()) return {};
  const Container& first = pod.containers.front();
  if (DefinesAll(first, reads)) return {.chosen = &first};
  if (first.has_env_from()) return {};

  std::vector<const Container*> candidates;
  for (const Container& container : pod.containers) {
    if (!DefinesAll(container, reads)) continue;
    if (container.name == pod.default_container) return {.chosen = &container};
    candidates.push_back(&container);
  }
  if (candidates.empty()) return {};
  const auto agrees = [&](const Container* other) { return Agree(*candidates.front(), *other, reads); };
  if (std::ranges::all_of(candidates, agrees)) return {.chosen = candidates.front()};

  ContainerChoice choice;
  for (const Container* candidate : candidates) choice.disagreeing.emplace_back(candidate->name);
  return choice;
}

}  // namespace scalegate::inventory
