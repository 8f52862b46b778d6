// A --catalog file; if it loads, each of its scalers is explained and applied to a trigger.

#include <cstdint>
#include <string_view>

#include "validation/triggers/catalog/catalog.h"
#include "validation/triggers/catalog/scaler_spec.h"
#include "validation/triggers/rules.h"

namespace scalegate {
namespace {

void Apply(const triggers::ScalerCatalog& catalog, const triggers::ScalerSpec& spec, size_t seed) {
  constexpr std::string_view kValues[] = {"", "0", "true", "a,b", "5"};
  Value metadata = Object{};
  for (const triggers::Parameter& parameter : spec.parameters)
    metadata.Set(parameter.name(), kValues[seed++ % std::size(kValues)]);
  const Value trigger = Object{{"type", spec.type}, {"metadata", metadata}};
  const Value object = Object{{"spec", Object{{"triggers", Array{trigger}}}}};
  const inventory::Inventory inventory;
  inventory::ClusterView cluster(inventory, inventory::ClusterView::Coverage::kNone);
  const Subject subject(Kind::kScaledObject, "shop", object);
  Report report;
  triggers::kTriggerRules.check(
      {.subject = subject, .old = nullptr, .cluster = cluster, .catalog = catalog, .offline = true}, report);
}

}  // namespace
}  // namespace scalegate

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto catalog =
      scalegate::triggers::ScalerCatalog().ExtendedWith({reinterpret_cast<const char*>(data), size});
  if (!catalog) return 0;
  for (const std::string_view type : catalog->types()) {
    if (catalog->Explain(type)->empty()) __builtin_trap();
    scalegate::Apply(*catalog, *catalog->Find(type), size);
  }
  return 0;
}
