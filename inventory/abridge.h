#pragma once

#include "inventory/summaries.h"

// Bounds on summaries. Tenants choose how large their objects are, and every replica caches all of them.
namespace scalegate::inventory {

// Whether a summary would take more than an object's share of the cache.
bool IsTooLarge(const Summary& summary);

// Makes a summary small. What it loses can silence a rule, but cannot cause a denial or lower a sum. A
// workload or a namespace, which policies read, becomes a placeholder instead: see NeedsLiveRead.
Summary Abridge(Summary summary);

// Whether its kind is abridged to a placeholder, so that only a whole summary will do for a review.
bool MustStayWhole(const Summary& summary);
// Whether it is such a placeholder.
bool NeedsLiveRead(const Summary& summary);

}  // namespace scalegate::inventory
