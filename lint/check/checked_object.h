#pragma once

#include <optional>
#include <string>
#include <vector>

#include "admission/pipeline.h"
#include "lint/input/manifests.h"

namespace scalegate::lint {

// A manifest and what was found in it. It borrows the manifest.
struct CheckedObject {
  const Manifest* manifest = nullptr;
  std::optional<Value> defaulted{};
  std::vector<Finding> findings{};
  std::vector<std::string> undecided_policies{};  // They need the labels of a Namespace that is not given.

  // The object as it would be stored.
  const Value& stored() const { return defaulted ? *defaulted : manifest->object; }
  bool denied() const;
};

// Takes a manifest of a judged kind through the server's pipeline, as if it were being created in `ns`.
// It leaves out what a placeholder's value may fix. `running` is as in CheckOptions.
CheckedObject CheckObject(const Manifest& manifest, std::string_view ns, const admission::Settings& settings,
                          const inventory::Inventory& inventory, std::optional<KedaRelease> running);

// Whether `findings` has one of the same rule, policy and field.
bool HasLike(const std::vector<Finding>& findings, const Finding& finding);

}  // namespace scalegate::lint
