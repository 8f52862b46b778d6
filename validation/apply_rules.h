#pragma once

#include "resources/keda_release.h"
#include "validation/rule_set.h"

namespace scalegate::validation {

// Applies the table's rules for the KEDA that the cluster runs, and says where other releases differ.
//
// A rule judges one release, and knows nothing of the others. Rules that asked for the release run again for
// those that would get another answer.
void ApplyRules(std::span<const RuleSet* const> table, const RuleInput& input, KedaVersion version,
                Report& report);

extern const RuleSet kReleaseRules;
extern const Rule kBreaksOnUpgrade;

}  // namespace scalegate::validation
