#pragma once

#include "document/value.h"
#include "resources/keda_release.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::lint {

// JSON Schema (draft 7) for one YAML document: a manifest of a judged kind, or a func.yaml. It accepts any
// other document. It is for completion in editors, so it refuses only what the text alone shows to be wrong.
Value MakeJsonSchema(const triggers::ScalerCatalog& catalog, KedaRelease release);

}  // namespace scalegate::lint
