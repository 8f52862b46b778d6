#pragma once

#include <string_view>

#include "cli/input/kustomize.h"
#include "resources/kinds.h"

// Kustomize's patches, followed only as far as is needed to tell whether one may fix a finding. Nothing is
// reported on a patched object, so an inexact result can cost a finding but cannot cause one.
namespace scalegate::cli {

// `current_name` has the prefixes and suffixes so far. Selectors and namespaces are taken to match.
bool MaySelect(const Patch& patch, const ObjectKey& key, std::string_view current_name);

// False if the patch deletes the object, or cannot be followed.
bool ApplyPatch(const Patch& patch, Value& object);

}  // namespace scalegate::cli
