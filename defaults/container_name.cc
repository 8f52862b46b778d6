#include "defaults/container_name.h"

#include "inventory/env_source.h"
#include "resources/changes.h"

namespace scalegate::defaults {
namespace {

// A name stays while its container may still supply the variables, so reordering containers changes nothing.
bool StillFits(std::string_view name, const inventory::PodTemplate& pod,
               const std::vector<inventory::EnvRead>& reads) {
  const inventory::Container* container = pod.FindContainer(name);
  return container != nullptr && (container->has_env_from() || inventory::DefinesAll(*container, reads));
}

bool IsRetargeted(const Subject& subject, const Subject* old) {
  return old != nullptr && old->target() && subject.target() && old->target()->key != subject.target()->key;
}

}  // namespace

bool DefaultContainerName(const Subject& subject, const Subject* old, inventory::ClusterView& cluster,
                          Draft& draft) {
  const std::vector<inventory::EnvRead> reads = inventory::EnvReads(subject);
  if (reads.empty()) return false;
  const std::string path = inventory::EnvSourceField(subject).path().ToString();
  if (!ValueAt(draft.object(), path).is_null()) return false;

  const inventory::EnvSourcePod source(subject, cluster);
  const inventory::PodTemplate* pod = source.get();
  const Value& earlier = draft.Earlier(path);
  // The name is kept while its target is absent, but not for a new target, which may lack that container.
  if (earlier.is_string() && !IsRetargeted(subject, old) &&
      (pod == nullptr || StillFits(earlier.string(), *pod, reads))) {
    draft.Inject(path, earlier);
    return false;
  }
  // A replace that only omitted the other defaults leaves the stored spec as it is.
  if (old != nullptr && !ChangesSpec(*old, Subject(subject.kind(), subject.key().ns, draft.object())))
    return false;
  if (pod != nullptr && pod->containers.size() > 1) {
    if (const inventory::Container* chosen = inventory::ChooseContainer(*pod, reads).chosen)
      draft.Inject(path, chosen->name);
  }
  return subject.target().has_value();
}

bool HasStaleContainerName(const Subject& subject, inventory::ClusterView& cluster) {
  const Field name = inventory::EnvSourceField(subject);
  if (!name.present() || RecordedDefault(subject.object(), name.path().ToString()) != name.value())
    return false;
  const inventory::EnvSourcePod source(subject, cluster);
  const std::vector<inventory::EnvRead> reads = inventory::EnvReads(subject);
  return source.get() != nullptr && !StillFits(name.string(), *source.get(), reads) &&
         inventory::ChooseContainer(*source.get(), reads).disagreeing.empty();
}

}  // namespace scalegate::defaults
