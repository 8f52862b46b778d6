#include "cluster/client/live_reader.h"

#include <algorithm>

#include "base/text.h"
#include "telemetry/log.h"

namespace scalegate::cluster {
namespace {

constexpr std::chrono::minutes kRememberKindsFor{1};
constexpr std::chrono::seconds kFailureLogInterval{10};
// Users choose the groups that are looked up.
constexpr size_t kMaxLoggedResources = 256;

telemetry::Counter& LookupCounter(telemetry::Metrics& metrics, std::string_view result) {
  return metrics.GetCounter("scalegate_lookups_total", "Live reads from the API server during reviews.",
                            {{"result", result}});
}

std::optional<inventory::ApiResource> FindInDiscovery(const ObjectKey& key, const Value& discovery) {
  const std::span<const Value> resources = discovery["resources"].items();
  const auto found = std::ranges::find_if(resources, [&](const Value& resource) {
    // The mapper that KEDA and the HPA use also knows each kind in lower case.
    const std::string_view kind = resource["kind"].string();
    return resource["name"].string().find('/') == std::string_view::npos &&
           (kind == key.name || Lower(kind) == key.name);
  });
  if (found == resources.end()) return std::nullopt;
  const std::string plural((*found)["name"].string());
  const std::string scale = plural + "/scale";
  const auto is_scale = [&](const Value& resource) { return resource["name"].string() == scale; };
  return inventory::ApiResource{key, plural, (*found)["namespaced"].boolean().value_or(true),
                                std::ranges::any_of(resources, is_scale)};
}

}  // namespace

LiveReader::LiveReader(Api& api, telemetry::Metrics& metrics)
    : api_(api),
      found_(LookupCounter(metrics, "found")),
      absent_(LookupCounter(metrics, "absent")),
      forbidden_(LookupCounter(metrics, "forbidden")),
      failed_(LookupCounter(metrics, "failed")) {}

awaitable<void> LiveReader::ReadLive(std::vector<inventory::Read> reads, inventory::ClusterView& view,
                                     Deadline deadline) {
  std::vector<awaitable<void>> tasks;
  for (inventory::Read& read : reads) tasks.push_back(ReadOne(std::move(read), view, deadline));
  return WhenAll(std::move(tasks));
}

awaitable<void> LiveReader::ReadOne(inventory::Read read, inventory::ClusterView& view, Deadline deadline) {
  Summaries summaries;
  Value object;
  try {
    if (read.key.kind == inventory::kApiResourceKind && read.key.group.empty()) {
      summaries = co_await ReadKind(read.key, deadline);
    } else if (const KindInfo* kind = FindWatchedKind(read.key)) {
      summaries = co_await ReadWatched(*kind, read.key, object, deadline);
    } else {
      summaries = co_await ReadOtherWorkload(read, deadline);
    }
  } catch (const std::exception& error) {
    failed_.Increment();
    telemetry::LogError("a look-up failed", {{"kind", read.key.kind}, {"error", InternalError(error)}});
  }
  if (summaries) {
    view.Refresh(read, std::move(*summaries), std::move(object));
  } else {
    view.MarkUnreadable(read);
  }
}

awaitable<LiveReader::Summaries> LiveReader::ReadKind(ObjectKey key, Deadline deadline) {
  std::vector<inventory::Summary> summaries;
  if (const auto known = known_kinds_.find(key); known != known_kinds_.end()) {
    if (api_.Now() < known->second.until) {
      summaries.emplace_back(known->second.resource);
      co_return summaries;
    }
    known_kinds_.erase(known);
  }

  const ResourcePath version{key.ns};
  const ApiReply discovery = co_await api_.Get(version, deadline);
  if (!IsConclusive(version, discovery)) co_return std::nullopt;
  std::optional<inventory::ApiResource> resource = FindInDiscovery(key, discovery.body);
  if (!resource) co_return summaries;

  // Only the CRD tells a /scale without a selector from one whose controller has yet to fill it in.
  const bool is_valid_target = resource->scalable && resource->namespaced;
  if (is_valid_target && GroupOf(key.ns).find('.') != std::string_view::npos) {
    const ResourcePath definition = CrdPath(resource->plural + "." + std::string(GroupOf(key.ns)));
    const ApiReply crd = co_await api_.Get(definition, deadline);
    IsConclusive(definition, crd);
    for (const inventory::ApiResource& served : inventory::SummarizeCrd(crd.body)) {
      if (served.key.ns == key.ns) resource->lacks_selector = served.lacks_selector;
    }
  }
  if (is_valid_target && !resource->lacks_selector)
    known_kinds_[key] = {*resource, api_.Now() + kRememberKindsFor};
  summaries.emplace_back(std::move(*resource));
  co_return summaries;
}

awaitable<LiveReader::Summaries> LiveReader::ReadWatched(const KindInfo& kind, const ObjectKey& key,
                                                         Value& whole, Deadline deadline) {
  std::vector<inventory::Summary> summaries;
  const auto add = [&](const Value& object) {
    if (auto summary = inventory::Summarize(KeyOf(kind.kind, object), object))
      summaries.push_back(std::move(*summary));
  };
  ApiRequest request{.path = PathOf(kind, key.ns, key.name), .deadline = deadline};
  ApiReply reply;
  if (key.name.empty()) {
    request.on_item = add;
    reply = co_await api_.List(request);
  } else {
    reply = co_await api_.Send(request);
    if (reply.ok()) add(whole = std::move(reply.body));
  }
  if (!IsConclusive(request.path, reply)) co_return std::nullopt;
  co_return summaries;
}

awaitable<LiveReader::Summaries> LiveReader::ReadOtherWorkload(const inventory::Read& read,
                                                               Deadline deadline) {
  Summaries kinds = co_await ReadKind(inventory::ApiResourceKey(read.api_version, read.key.kind), deadline);
  if (!kinds || kinds->empty()) co_return kinds;
  // Whatever a user names as a target, a Secret for one, only what can be scaled is ever read.
  const inventory::ApiResource& kind = std::get<inventory::ApiResource>(kinds->front());
  if (!kind.scalable || !kind.namespaced) co_return std::nullopt;

  ResourcePath path{read.api_version, kind.plural, read.key.ns, read.key.name};
  ApiReply reply = co_await api_.Get(path, deadline);
  bool conclusive = IsConclusive(path, reply);
  if (reply.forbidden()) {
    path.subresource = "scale";
    reply = co_await api_.Get(path, deadline);
    conclusive = IsConclusive(path, reply);
  }
  if (!conclusive) co_return std::nullopt;

  std::vector<inventory::Summary> summaries;
  if (reply.not_found()) co_return summaries;
  if (!path.subresource.empty()) {
    inventory::Workload workload;
    workload.key = read.key;
    workload.replicas = reply.body["spec"]["replicas"].integer().value_or(0);
    summaries.emplace_back(std::move(workload));
  } else if (std::optional<inventory::Summary> summary = inventory::Summarize(read.key, reply.body)) {
    summaries.push_back(std::move(*summary));
  }
  co_return summaries;
}

bool LiveReader::IsConclusive(const ResourcePath& path, const ApiReply& reply) {
  if (reply.ok() || reply.not_found()) {
    (reply.ok() ? found_ : absent_).Increment();
    return true;
  }
  const std::string resource = path.plural.empty() ? path.ToString() : path.ResourceName();
  if (reply.forbidden()) {
    forbidden_.Increment();
    if (logged_as_forbidden_.size() < kMaxLoggedResources && logged_as_forbidden_.insert(resource).second) {
      telemetry::LogWarning("a look-up is forbidden, so the rules that need it are skipped",
                            {{"resource", resource}, {"error", reply.error}});
    }
    return false;
  }
  failed_.Increment();
  if (api_.Now() >= next_failure_log_) {
    next_failure_log_ = api_.Now() + kFailureLogInterval;
    telemetry::LogWarning("a look-up failed", {{"resource", resource}, {"error", reply.error}});
  }
  return false;
}

}  // namespace scalegate::cluster
