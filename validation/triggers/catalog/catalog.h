#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "resources/keda_release.h"

namespace scalegate::triggers {

struct ScalerSpec;

// What each of KEDA's scalers accepts. docs/keda.md describes the file format.
// Thread-safe. Copies share their entries.
class ScalerCatalog {
 public:
  // The scalers of catalog.yaml, which is compiled in. Each is read for a release when it is first asked for.
  static const ScalerCatalog& BuiltIn();

  // This catalog with the scalers of a `--catalog` file added, or put in place of those of the same type.
  // An error has the position of its cause.
  Result<ScalerCatalog> ExtendedWith(std::string_view yaml) const;

  // Of all releases, sorted. Valid as long as this catalog, as is what Find returns.
  std::span<const std::string_view> types() const { return types_; }
  // Null for a type that no release has. The spec says which do.
  const ScalerSpec* Find(std::string_view type, KedaRelease release = kDefaultRelease) const;

  // For `scalegate explain`: a table of the scaler's parameters and its conditions, as lines of plain text.
  std::optional<std::string> Explain(std::string_view type, KedaRelease release = kDefaultRelease) const;

 private:
  class Entry;

  void Put(std::shared_ptr<const Entry> entry);

  std::vector<std::string_view> types_;
  std::vector<std::shared_ptr<const Entry>> entries_;  // In the order of types_.
};

}  // namespace scalegate::triggers
