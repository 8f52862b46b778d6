#include "cli/commands/policy_files.h"

#include <fmt/core.h>

#include "base/wording.h"
#include "lint/check/checker.h"
#include "lint/output/places.h"
#include "report/results.h"

namespace scalegate::cli {

Result<std::vector<Value>> LoadPolicyFiles(std::span<const std::string> paths,
                                           const triggers::ScalerCatalog& catalog, const Console& console) {
  std::vector<Value> policies;
  for (const std::string& path : paths) {
    lint::Inputs inputs = lint::LoadManifests({&path, 1}, {}, console.in);
    report::WriteErrors(lint::PlaceErrors(inputs.errors), console.err);
    if (!inputs.errors.empty()) return Error{fmt::format("cannot read --policy {}", Quote(path))};
    const size_t earlier = policies.size();
    lint::Masker masker(catalog);
    for (const lint::CheckedObject& checked : lint::CheckManifests(inputs, {catalog})) {
      const lint::Manifest& manifest = *checked.manifest;
      if (!manifest.key.Is(Kind::kScalingPolicy)) continue;
      report::WriteFindings(lint::PlaceFindings(checked, masker), console.err);
      if (checked.denied())
        return Error{fmt::format("{} is invalid, so it cannot be previewed", manifest.key.ToString())};
      policies.push_back(manifest.object);
    }
    if (policies.size() == earlier)
      return Error{fmt::format("--policy {} holds no ScalingPolicy", Quote(path))};
  }
  return policies;
}

}  // namespace scalegate::cli
