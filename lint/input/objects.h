#pragma once

#include "lint/input/manifests.h"

namespace scalegate::lint {

// How far a source is expected to hold manifests.
enum class Strictness : uint8_t {
  kOnlyManifests,       // The user named it, so any other document is an error.
  kSkipOtherDocuments,  // One that does not parse is still an error, unless the file is a template.
  kSkipParseErrors,     // Those are skipped too.
};

// Adds the source's objects to `inputs`, with the errors and notes on its other documents.
// `from_helm` sets Manifest::rendered.
void ReadObjects(const Source& source, Strictness strictness, const LoadOptions& options, Inputs& inputs,
                 bool from_helm = false);

// Whether it is in the API group of KEDA 1. Its key has the group of KEDA 2, so that it is checked.
bool IsForKeda1(const Value& object);

}  // namespace scalegate::lint
