// A JSON list of objects: its policies are applied to its scalers, and all of it is surveyed for capacity.

#include <cstdint>
#include <cstdlib>

#include "capacity/buffer.h"
#include "capacity/capacity.h"
#include "document/json/json.h"
#include "policy/policy_set.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scalegate;
  const Result<Value> list = ParseJson(std::string(data, data + size));
  if (!list) return 0;
  inventory::Inventory inventory;
  capacity::CapacitySurvey survey;
  std::vector<Value> policy_objects;
  for (const Value& object : list->items()) {
    const ObjectKey key = KeyOf(object);
    if (key.Is(Kind::kScalingPolicy)) policy_objects.push_back(object);
    inventory.Put(key, object);
    survey.Add(key, object);
  }

  const policy::PolicySet policies(policy_objects);
  for (const Value& object : list->items()) {
    const ObjectKey key = KeyOf(object);
    const std::optional<Kind> kind = FindJudgedKind(key.group, key.kind);
    if (!kind) continue;
    const Subject subject(*kind, key.ns, object);
    inventory::ClusterView view(inventory, inventory::ClusterView::Coverage::kCluster);
    const policy::PolicyInput input{subject, Value::Null(), Value::Null(), view, {}};
    policies.DefaultsFor(input);
    Report report;
    policies.Apply(input, report);
    if (kind == Kind::kScalingPolicy && !report.findings().empty()) std::abort();
  }

  const capacity::CapacityInput input = survey.Finish();
  if (capacity::MeasureCapacity(input).need.value_or(capacity::NodeNeed()).more < 0) std::abort();
  capacity::BufferManifests(input.demands, 20);
  return 0;
}
