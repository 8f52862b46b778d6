#include "inventory/neighbours.h"

#include <algorithm>

#include "document/json/json.h"

namespace scalegate::inventory {
namespace {

bool AppliedManifestHasReplicas(const Value& metadata) {
  const auto applies_replicas = [](const Value& entry) {
    return entry["operation"].string() == "Apply" && entry["subresource"].is_null() &&
           entry["fieldsV1"]["f:spec"]["f:replicas"].is_object();
  };
  if (std::ranges::any_of(metadata["managedFields"].items(), applies_replicas)) return true;
  const std::string_view applied =
      metadata["annotations"]["kubectl.kubernetes.io/last-applied-configuration"].string();
  if (applied.find(R"("replicas")") == std::string_view::npos) return false;
  constexpr size_t kMaxValues = 20'000;
  const Result<Value> manifest = ParseJson(std::string(applied), {.max_values = kMaxValues});
  return manifest && (*manifest)["spec"]["replicas"].integer();
}

std::string AmountText(const Value& amount) {
  return amount.integer() ? std::to_string(*amount.integer()) : std::string(amount.string());
}

VerticalScaler::Policy ReadPolicy(std::string_view container, const Value& policy) {
  VerticalScaler::Policy read{std::string(container), {}};
  if (policy["mode"].string() == "Off") return read;
  if (!policy["controlledResources"].is_array()) read.resources = {"cpu", "memory"};
  for (const Value& resource : policy["controlledResources"].items())
    read.resources.emplace_back(resource.string());
  return read;
}

}  // namespace

ReplicasSource FindReplicasSource(const Value& workload) {
  if (!workload["spec"]["replicas"].integer()) return ReplicasSource::kUnset;
  return AppliedManifestHasReplicas(workload["metadata"]) ? ReplicasSource::kApplied
                                                          : ReplicasSource::kPresent;
}

std::optional<Controller> FindController(const Value& object) {
  for (const Value& owner : object["metadata"]["ownerReferences"].items()) {
    if (owner["controller"].boolean() != true) continue;
    return Controller{std::string(owner["apiVersion"].string()), std::string(owner["kind"].string()),
                      std::string(owner["name"].string())};
  }
  return std::nullopt;
}

DisruptionBudget SummarizeDisruptionBudget(const ObjectKey& key, const Value& spec) {
  const Value& selector = spec["selector"];
  return {key, selector["matchExpressions"].items().empty() ? ReadLabels(selector["matchLabels"]) : Labels(),
          AmountText(spec["minAvailable"]), AmountText(spec["maxUnavailable"])};
}

VerticalScaler SummarizeVerticalScaler(const ObjectKey& key, const Value& spec) {
  const Value& target = spec["targetRef"];
  VerticalScaler scaler{key,
                        {std::string(GroupOf(target["apiVersion"].string())),
                         std::string(target["kind"].string()), key.ns, std::string(target["name"].string())},
                        {}};
  // It then only recommends.
  if (spec["updatePolicy"]["updateMode"].string() == "Off") return scaler;
  const Value* others = &Value::Null();
  for (const Value& policy : spec["resourcePolicy"]["containerPolicies"].items()) {
    if (policy["containerName"].string() == "*") {
      others = &policy;
    } else {
      scaler.policies.push_back(ReadPolicy(policy["containerName"].string(), policy));
    }
  }
  scaler.policies.push_back(ReadPolicy("*", *others));
  return scaler;
}

}  // namespace scalegate::inventory
