#pragma once

#include <span>

#include "validation/rule_set.h"

namespace scalegate::validation {

// It has no `check`: only an audit knows both the release that runs and the one that will.
extern const RuleSet kUpgradeRules;

// What the rules make of an object on one release.
struct FindingsOn {
  KedaRelease release;
  std::span<const Finding> findings;
};

// Reports what is valid on both releases, and yet acts differently after the upgrade.
void CheckUpgradeChanges(const Subject& subject, const triggers::ScalerCatalog& catalog, FindingsOn before,
                         FindingsOn after, Report& report);

}  // namespace scalegate::validation
