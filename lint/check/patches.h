#pragma once

#include <optional>
#include <string_view>

#include <re2/re2.h>

#include "lint/input/kustomize.h"
#include "resources/finding.h"
#include "resources/kinds.h"

// Kustomize's patches, followed only as far as is needed to tell whether one may fix a finding. Nothing is
// reported on a patched object, so an inexact result can cost a finding but cannot cause one.
namespace scalegate::lint {

// The objects that a patch may apply to. Selectors and namespaces are taken to match. It borrows the patch.
class PatchTarget {
 public:
  explicit PatchTarget(const Patch& patch);

  // `current_name` has the prefixes and suffixes so far.
  bool MaySelect(const ObjectKey& key, std::string_view current_name) const;

 private:
  class Pattern {
   public:
    explicit Pattern(std::string_view written);
    bool Matches(std::string_view text) const;

   private:
    std::string_view written_;
    std::optional<RE2> expression_;
  };

  Pattern kind_;
  Pattern group_;
  Pattern name_;
};

// Whether a JSON Patch names a path that the edit takes away, so that it would fail or bring the key back.
bool BreaksPatch(const Edit& edit, const Patch& patch);

// False if the patch deletes the object, or cannot be followed.
bool ApplyPatch(const Patch& patch, Value& object);

}  // namespace scalegate::lint
