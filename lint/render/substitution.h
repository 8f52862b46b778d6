#pragma once

#include <string>

#include "document/value.h"

namespace scalegate::lint {

// Applies the `postBuild` of a Flux Kustomization to rendered text. A value becomes its placeholder's
// default, so that no fix takes it for what the file says. A placeholder that a ConfigMap or a Secret may
// fill loses its default.
std::string ApplySubstitutions(std::string_view text, const Value& post_build);

}  // namespace scalegate::lint
