#pragma once

#include "validation/triggers/catalog/catalog.h"
#include "validation/triggers/catalog/trigger.h"

namespace scalegate::triggers {

extern const Rule kTriggerKeyIgnored;

// Warns of keys in the metadata that the scaler does not read. Looking for what was meant is costly, so each
// warning is taken from `budget`, and none is given when that is spent.
void CheckIgnoredKeys(Trigger& trigger, const ScalerCatalog& catalog, size_t& budget);

}  // namespace scalegate::triggers
