// The whole of `check -`: encodings, JSON streams, lists, func.yaml, placeholders, the schema, the excerpts
// and the fixes. A text with no manifest is read
// as .scalegate.yaml and as cases of `scalegate test`.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "lint/check/checker.h"
#include "lint/fix/object_text.h"
#include "lint/fixtures/fixture.h"
#include "lint/input/documents.h"
#include "lint/input/manifests.h"
#include "lint/input/settings.h"
#include "lint/output/masked_diff.h"
#include "lint/output/places.h"
#include "lint/render/gitops.h"
#include "lint/render/keda_pin.h"
#include "report/results.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate {
namespace {

void ReadAsSettings(const lint::Source& source) {
  Result<lint::ProjectSettings> settings = lint::ParseSettings(source);
  if (!settings) {
    if (settings.error().message.empty()) std::abort();
    return;
  }
  settings->excludes.root = "/repository";
  settings->excludes.Match("/repository/docs/testdata/scaler.yaml");
}

void ReadAsCases(const lint::Source& source) {
  const auto no_files = [](std::string_view) -> Result<std::vector<Value>> { return Error{"no such file"}; };
  for (const Result<Value>& document : lint::ParseDocuments(source)) {
    if (!document) continue;
    const Result<std::vector<fixtures::Fixture>> cases = fixtures::ReadFixtures(*document, {}, no_files);
    if (!cases) continue;
    for (const fixtures::Fixture& each : *cases) {
      if (each.objects.empty() || each.releases.empty()) std::abort();
    }
  }
}

// Each document is also taken for a kustomization, and the source for the template that printed it.
void TraceFindings(const lint::CheckedObject& checked, const lint::Inputs& inputs) {
  const lint::Manifest& manifest = *checked.manifest;
  const lint::Resource resource{&manifest, manifest.key, &manifest, manifest.source};
  for (const lint::Manifest& each : inputs.manifests) {
    lint::Group group{.type = lint::Group::Type::kChart,
                      .values = lint::InlineValues(each.object, *each.source)};
    if (lint::OriginsInChart(group, resource, checked.findings).size() != checked.findings.size())
      std::abort();
    const lint::Kustomization kustomization = lint::ParseKustomization(each.object, *each.source, "/absent");
    for (const lint::Patch& patch : kustomization.patches) group.patches.push_back(&patch);
    for (const Finding& finding : checked.findings) {
      if (lint::OriginInOverlay(group, {&manifest, manifest.key}, finding).location.source == nullptr)
        std::abort();
    }
  }
}

// Nothing if one is broken.
std::optional<size_t> CountDocuments(const lint::Source& source) {
  const std::vector<Result<Value>> documents = lint::ParseDocuments(source);
  if (std::ranges::any_of(documents, [](const Result<Value>& each) { return !each; })) return std::nullopt;
  return documents.size();
}

// The editor sees one object's text. Put back in its file, that must break no document.
void Fix(const lint::CheckedObject& checked) {
  const std::optional<lint::ObjectFix> fix = lint::FixObject(checked);
  if (!fix) return;
  const lint::Source& source = *checked.manifest->source;
  const std::optional<size_t> before = CountDocuments(source);
  const lint::Source fixed(source.name(), lint::ApplySplices(source.text(), std::span(&fix->splice, 1)));
  lint::MaskedDiff(source.text(), fixed.text(), triggers::ScalerCatalog::BuiltIn());
  if (before && CountDocuments(fixed) != before) std::abort();
}

}  // namespace
}  // namespace scalegate

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scalegate;
  std::istringstream in(std::string(reinterpret_cast<const char*>(data), size));
  lint::Inputs inputs =
      lint::LoadManifests(std::vector<std::string>{"-"}, {.mode = lint::LoadMode::kAsApplied}, in);
  if (inputs.manifests.empty() && !inputs.sources.empty()) {
    ReadAsSettings(inputs.sources.front());
    ReadAsCases(inputs.sources.front());
  }
  lint::FindKedaPin(inputs);
  const auto objects = lint::CheckManifests(inputs, {scalegate::triggers::ScalerCatalog::BuiltIn()});
  std::ostringstream out;
  const report::Results results =
      lint::PlaceResults(objects, inputs.errors, triggers::ScalerCatalog::BuiltIn());
  report::WriteErrors(results.errors, out);
  report::WriteText(results, out, false);
  for (const lint::CheckedObject& checked : objects) Fix(checked);
  if (!objects.empty()) TraceFindings(objects.front(), inputs);
  return 0;
}
