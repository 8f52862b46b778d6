#include "defaults/container_name.h"

#include "inventory/env_source.h"

namespace scalegate {
namespace {

// A name stays while its container may still supply the variables, so reordering containers changes nothing.
bool StillFits(std::string_view name, const PodTemplate& pod, const std::vector<EnvRead>& reads) {
  const Container* container = pod.FindContainer(name);
  return container != nullptr && (container->has_env_from || DefinesAll(*container, reads));
}

bool IsRetargeted(const Subject& subject, const Subject* old) {
  return old != nullptr && old->target() && subject.target() && old->target()->key != subject.target()->key;
}

}  // namespace

bool DefaultContainerName(const Subject& subject, const Subject* old, ClusterView& cluster, Draft& draft) {
  const std::vector<EnvRead> reads = EnvReads(subject);
  if (reads.empty()) return false;
  const std::string path = EnvSourceField(subject).path().ToString();
  if (!ValueAt(draft.object(), path).is_null()) return false;

  const EnvSourcePod source(subject, cluster);
  const PodTemplate* pod = source.get();
  const Value& earlier = draft.TakenBack(path);
  // While the target is away the name waits for it, but another workload may not have that container.
  if (earlier.is_string() && !IsRetargeted(subject, old) &&
      (pod == nullptr || StillFits(earlier.string(), *pod, reads))) {
    draft.Inject(path, earlier);
    return false;
  }
  if (pod != nullptr && pod->containers.size() > 1) {
    if (const Container* chosen = ChooseContainer(*pod, reads).chosen) draft.Inject(path, chosen->name);
  }
  return subject.target().has_value();
}

bool HasMendableContainerName(const Subject& subject, ClusterView& cluster) {
  const Field name = EnvSourceField(subject);
  if (!name.present() || RecordedDefault(subject.object(), name.path().ToString()) != name.value())
    return false;
  const EnvSourcePod source(subject, cluster);
  const std::vector<EnvRead> reads = EnvReads(subject);
  return source.get() != nullptr && !StillFits(name.string(), *source.get(), reads) &&
         ChooseContainer(*source.get(), reads).disagreeing.empty();
}

}  // namespace scalegate
