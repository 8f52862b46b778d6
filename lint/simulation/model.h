#pragma once

#include <span>

#include "base/result.h"
#include "scaling/autoscaler.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::lint {

struct KeyedObject {
  ObjectKey key;
  const Value* object;
};

// The model of a scaler, with the requests of its workload and the targets of its route. Those are the first
// of `others` that have their key.
Result<scaling::Autoscaler> ReadModel(const KeyedObject& scaler, std::span<const KeyedObject> others,
                                      const triggers::ScalerCatalog& catalog, KedaRelease release);

}  // namespace scalegate::lint
