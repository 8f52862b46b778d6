#include "capacity/buffer.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "document/json/json.h"
#include "inventory/pod_requests.h"

namespace scalegate::capacity {
namespace {

constexpr const char* kName = "scalegate-buffer";
constexpr const char* kPauseImage = "registry.k8s.io/pause:3.10";
// The lowest priority for which the cluster autoscaler, by default, still adds a node.
constexpr int kPriority = -10;
constexpr int64_t kMillion = 1'000'000;

struct Pool {
  Value placement = Object{};
  inventory::Resources burst;
};

Quantity::Nanos DivideUp(Quantity::Nanos amount, Quantity::Nanos divisor) {
  return (amount + divisor - 1) / divisor;
}

// Pods that need a device go to the nodes that have it, so they are a pool of their own.
std::string PoolName(const Demand& demand) {
  Value identity = demand.placement;
  for (const auto& [name, amount] : demand.requests) {
    if (inventory::IsExtendedResource(name)) identity.Set(name, amount.ToString());
  }
  if (identity.members().empty()) return kName;
  return fmt::format("{}-{:08x}", kName, static_cast<uint32_t>(Digest(identity)));
}

// Each placeholder is the size of the burst's average pod.
Value PlaceholderResources(const inventory::Resources& burst, int64_t pods) {
  Value requests = Object{};
  Value limits;
  for (const auto& [name, total] : burst) {
    const bool is_extended = inventory::IsExtendedResource(name);
    if (name == inventory::kPodsResource) continue;
    const Quantity::Nanos step = name == "cpu" ? Quantity::kNanosPerUnit / 1000
                                 : is_extended ? Quantity::kNanosPerUnit
                                               : Quantity::kNanosPerUnit << 20;
    const std::string each = Quantity::FromNanos(DivideUp(total.nanos(), step * pods) * step).ToString();
    requests.Set(name, each);
    // The API server demands a limit for what cannot be overcommitted.
    if (is_extended) limits.Set(name, each);
  }
  Value resources = Object{{"requests", requests}};
  if (!limits.is_null()) resources.Set("limits", limits);
  return resources;
}

Value Deployment(const std::string& name, const Pool& pool, double percent) {
  const int64_t pods = inventory::TimesWithin(Quantity::FromInteger(1),
                                              inventory::AmountOf(pool.burst, inventory::kPodsResource));
  const Quantity::Nanos millionths = std::llround(percent / 100 * kMillion);
  const auto replicas =
      static_cast<int64_t>(std::min<Quantity::Nanos>(DivideUp(pods * millionths, kMillion), INT32_MAX));

  const Value labels = Object{{std::string(kBufferLabel), name}};
  const Value container =
      Object{{"name", "pause"},
             {"image", kPauseImage},
             {"resources", PlaceholderResources(pods > 0 ? pool.burst : inventory::Resources(), pods)},
             {"securityContext",
              Object{{"allowPrivilegeEscalation", false}, {"capabilities", Object{{"drop", Array{"ALL"}}}}}}};
  Value pod = Object{{"priorityClassName", kName},
                     {"terminationGracePeriodSeconds", 0},
                     {"automountServiceAccountToken", false},
                     {"securityContext", Object{{"runAsNonRoot", true},
                                                {"runAsUser", 65535},
                                                {"seccompProfile", Object{{"type", "RuntimeDefault"}}}}},
                     {"containers", Array{container}}};
  for (const Member& member : pool.placement.members()) pod.Set(member.key, member.value);
  return Object{
      {"apiVersion", "apps/v1"},
      {"kind", "Deployment"},
      {"metadata", Object{{"name", name}, {"labels", labels}}},
      {"spec", Object{{"replicas", replicas},
                      {"selector", Object{{"matchLabels", labels}}},
                      {"template", Object{{"metadata", Object{{"labels", labels}}}, {"spec", pod}}}}}};
}

}  // namespace

std::vector<Value> BufferManifests(std::span<const Demand> demands, double percent) {
  std::map<std::string, Pool> pools;
  for (const Demand& demand : demands) {
    if (demand.at_maximum == demand.now) continue;
    Pool& pool = pools[PoolName(demand)];
    pool.placement = demand.placement;
    inventory::AddScaled(pool.burst, demand.requests, demand.at_maximum - demand.now);
  }
  // With no burst, applying the result still empties an earlier buffer.
  if (pools.empty()) pools.try_emplace(kName);

  std::vector<Value> manifests;
  manifests.emplace_back(
      Object{{"apiVersion", "scheduling.k8s.io/v1"},
             {"kind", "PriorityClass"},
             {"metadata", Object{{"name", kName}}},
             {"value", kPriority},
             {"preemptionPolicy", "Never"},
             {"description", "Placeholder pods that keep nodes warm and give way to any other pod."}});
  for (const auto& [name, pool] : pools) manifests.push_back(Deployment(name, pool, percent));
  return manifests;
}

}  // namespace scalegate::capacity
