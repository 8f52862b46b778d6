#include "inventory/abridge.h"

#include <algorithm>

#include "base/names.h"
#include "document/json/json.h"
#include "inventory/packing.h"

namespace scalegate::inventory {
namespace {

// With its place in the indexes, a summary within these takes under 32 KiB of the cache.
constexpr size_t kMaxPackedBytes = 14 << 10;
constexpr size_t kMaxFootprint = 56 << 10;
constexpr size_t kMaxRouteMatches = 512;

constexpr size_t kMaxSelectorLabels = 16;

// No name is this long, so what the text names cannot exist. The digest keeps two such texts apart.
void ShortenName(std::string& name) {
  if (name.size() > 2 * kMaxNameLength) name = name.substr(0, kMaxNameLength) + std::to_string(Digest(name));
}

void ShortenKey(ObjectKey& key) {
  for (std::string* part : {&key.group, &key.kind, &key.name}) ShortenName(*part);
}

// Keeps cpu and memory, and then the entries with the shortest keys, which are the usual ones.
template <typename Map>
void KeepShortest(Map& map, size_t count) {
  std::vector<std::string> keys;
  for (const auto& entry : map) keys.push_back(entry.first);
  std::ranges::stable_sort(
      keys, {}, [](const std::string& key) { return key == "cpu" || key == "memory" ? 0 : key.size(); });
  for (size_t index = count; index < keys.size(); ++index) map.erase(keys[index]);
}

constexpr size_t kKeptResources = 24;
constexpr size_t kKeptNodeLabels = 48;

void Cut(Workload& workload) {
  Workload placeholder;
  placeholder.key = std::move(workload.key);
  if (workload.selector.size() <= kMaxSelectorLabels) placeholder.selector = std::move(workload.selector);
  placeholder.is_placeholder = true;
  workload = std::move(placeholder);
}

void Cut(Namespace& ns) { ns = {std::move(ns.key), {}, {}, true}; }

void Cut(Scaler& scaler) {
  ShortenKey(scaler.target);
  for (ObjectKey& key : scaler.authentications) ShortenKey(key);
  for (std::string* name : {&scaler.hpa_name, &scaler.http_owner, &scaler.replaces, &scaler.scaled_object})
    ShortenName(*name);
}

void Cut(Authentication& authentication) {
  authentication.parameters = std::vector<std::string>();
  authentication.env = std::vector<Authentication::EnvSource>();
  authentication.has_unlisted_parameters = true;
  ShortenName(authentication.pod_identity);
}

void Cut(LimitRange& range) {
  for (Resources* defaults : {&range.default_requests, &range.default_limits})
    KeepShortest(*defaults, kKeptResources / 2);
}

void Cut(Quota& quota) { KeepShortest(quota.hard, kKeptResources); }

void Cut(Node& node) {
  KeepShortest(node.labels, kKeptNodeLabels);
  KeepShortest(node.allocatable, kKeptResources);
}

void Cut(DisruptionBudget& budget) { budget = {std::move(budget.key), {}, "", ""}; }

// It still writes requests, but is not known to change any one of them.
void Cut(VerticalScaler& scaler) {
  ShortenKey(scaler.target);
  if (!scaler.policies.empty()) scaler.policies = std::vector<VerticalScaler::Policy>{{"*", {}}};
}

void Cut(Route& route) { route.matches.resize(std::min(route.matches.size(), kMaxRouteMatches)); }

void Cut(ApiResource& /*kind*/) {}

}  // namespace

bool IsTooLarge(const Summary& summary) {
  if (const auto* route = std::get_if<Route>(&summary)) return route->matches.size() > kMaxRouteMatches;
  const size_t footprint = Footprint(summary);
  return footprint > kMaxFootprint || (footprint > kMaxPackedBytes && Pack(summary).size() > kMaxPackedBytes);
}

Summary Abridge(Summary summary) {
  std::visit([](auto& each) { Cut(each); }, summary);
  return summary;
}

bool MustStayWhole(const Summary& summary) {
  return std::holds_alternative<Workload>(summary) || std::holds_alternative<Namespace>(summary);
}

bool NeedsLiveRead(const Summary& summary) {
  if (const auto* workload = std::get_if<Workload>(&summary)) return workload->is_placeholder;
  const auto* ns = std::get_if<Namespace>(&summary);
  return ns != nullptr && ns->is_placeholder;
}

}  // namespace scalegate::inventory
