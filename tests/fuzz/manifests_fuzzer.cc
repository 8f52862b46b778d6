#include <cstdint>
#include <sstream>

#include "cli/check/checker.h"
#include "cli/input/manifests.h"
#include "cli/output/results.h"
#include "validation/triggers/catalog/catalog.h"

// The whole of `check -`: encodings, JSON streams, lists, func.yaml, the schema and the excerpts.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::istringstream in(std::string(reinterpret_cast<const char*>(data), size));
  scalegate::cli::Inputs inputs = scalegate::cli::LoadManifests(
      std::vector<std::string>{"-"}, {.purpose = scalegate::cli::Purpose::kCheck}, in);
  const auto objects =
      scalegate::cli::CheckManifests(inputs, {scalegate::triggers::ScalerCatalog::BuiltIn()});
  std::ostringstream out;
  scalegate::cli::WriteErrors(inputs.errors, out);
  scalegate::cli::WriteText({objects, inputs.errors}, out, false);
  return 0;
}
