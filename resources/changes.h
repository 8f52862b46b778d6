#pragma once

#include "resources/subject.h"

// What an update changes. Empty equals absent, because an operator that writes an object back adds
// `scalingModifiers: {}` and drops `useCachedMetrics: false`.
namespace scalegate {

bool ChangesSpec(const Subject& old, const Subject& updated);

// The spec, or an annotation that KEDA or scalegate acts on.
bool ChangesScaling(const Subject& old, const Subject& updated);

}  // namespace scalegate
