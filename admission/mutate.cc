#include "admission/pipeline.h"
#include "defaults/defaults.h"
#include "document/json_patch.h"
#include "policy/policy_set.h"
#include "resources/changes.h"

namespace scalegate::admission {

Mutation Mutate(const Request& request, const Settings& settings, inventory::ClusterView& cluster) {
  const Subject subject = request.subject();
  if (subject.IsBeingDeleted()) return {};
  const std::optional<Subject> old = request.old_subject();
  defaults::Defaulted defaulted;
  // A pause or a new label must not resize a workload, or start a generation that deletes running Jobs.
  if (old && !ChangesSpec(*old, subject)) {
    defaulted = defaults::RepairContainerName(subject, cluster);
  } else {
    const policy::PolicyInput input = {subject, request.old_object, request.attributes, cluster,
                                       settings.now};
    defaulted = defaults::ApplyDefaults(subject, old ? &*old : nullptr, settings.policies.DefaultsFor(input),
                                        cluster);
  }

  Mutation mutation;
  mutation.reads = cluster.PendingReads(defaulted.rests_on_target);
  if (defaulted.object) mutation.patch = MakeJsonPatch(request.object, *defaulted.object);
  if (!mutation.patch.empty()) mutation.object = std::move(defaulted.object);
  return mutation;
}

}  // namespace scalegate::admission
