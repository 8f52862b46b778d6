#include "lint/simulation/model.h"

#include <algorithm>

#include <fmt/core.h>

#include "inventory/summaries.h"
#include "validation/triggers/catalog/thresholds.h"

namespace scalegate::lint {

Result<scaling::Autoscaler> ReadModel(const KeyedObject& scaler, std::span<const KeyedObject> others,
                                      const triggers::ScalerCatalog& catalog, KedaRelease release) {
  const auto find = [&](const ObjectKey& key) {
    const auto found = std::ranges::find(others, key, &KeyedObject::key);
    return found != others.end() ? found->object : nullptr;
  };
  const Subject subject(FindKind(scaler.key.group, scaler.key.kind).value(), scaler.key.ns, *scaler.object);
  scaling::ReaderContext context = triggers::ModelContext(catalog, release);
  context.find_route = find;
  std::optional<inventory::Summary> summary;
  if (const Value* target = subject.target() ? find(subject.target()->key) : nullptr)
    summary = inventory::Summarize(subject.target()->key, *target);
  if (const auto* workload = summary ? std::get_if<inventory::Workload>(&*summary) : nullptr;
      workload != nullptr && workload->pod)
    context.pod = &*workload->pod;
  Result<scaling::Autoscaler> model = scaling::ReadAutoscaler(subject, context);
  if (model) return model;
  return Error{fmt::format("{} cannot be simulated: {}", scaler.key.ToString(), model.error().message)};
}

}  // namespace scalegate::lint
