#pragma once

#include "defaults/draft.h"
#include "inventory/cluster_view.h"
#include "resources/subject.h"

// The default for envSourceContainerName. `subject` is the object before the draft took anything back.
namespace scalegate::defaults {

// Returns whether the outcome rests on the target's pod template.
bool DefaultContainerName(const Subject& subject, const Subject* old, inventory::ClusterView& cluster,
                          Draft& draft);

// Whether an injected name no longer fits the target, and choosing again would not get the object denied.
bool HasStaleContainerName(const Subject& subject, inventory::ClusterView& cluster);

}  // namespace scalegate::defaults
