#pragma once

#include "scaling/reader.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::triggers {

// A context for scaling::ReadAutoscaler that takes each trigger's target and activation threshold from the
// catalog, which it borrows.
scaling::ReaderContext ModelContext(const ScalerCatalog& catalog, KedaRelease release);

}  // namespace scalegate::triggers
