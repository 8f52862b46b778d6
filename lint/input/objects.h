#pragma once

#include "lint/input/manifests.h"

namespace scalegate::lint {

// How far a source is expected to hold manifests.
enum class Expectation : uint8_t {
  kOnlyManifests,  // The user named it, so any other document is an error.
  kManifests,      // Other documents are skipped, but one that does not parse is an error.
  kNothing,        // One that does not parse is skipped too.
};

// Adds the source's objects to `inputs`, with the errors and notes on its other documents.
void ReadObjects(const Source& source, Expectation expectation, const LoadOptions& options, Inputs& inputs);

// Whether it is in the API group of KEDA 1. Its key has the group of KEDA 2, so that it is checked.
bool IsForKeda1(const Value& object);

}  // namespace scalegate::lint
