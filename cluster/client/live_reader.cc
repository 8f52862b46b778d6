#include "cluster/client/live_reader.h"

#include <algorithm>

#include "base/text.h"
#include "inventory/abridge.h"
#include "inventory/packing.h"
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

// What is kept of one read. Objects are summarised as they arrive, and nothing is kept that is not paid for.
class LiveReader::Answer {
 public:
  explicit Answer(MemoryPool::Share& memory) : memory_(memory) {}

  void Add(std::optional<inventory::Summary> summary) {
    if (!summary) return;
    if (!inventory::MustStayWhole(*summary) && inventory::IsTooLarge(*summary))
      summary = inventory::Abridge(*std::move(summary));
    if (Reserve(inventory::Footprint(*summary))) summaries_.push_back(*std::move(summary));
  }

  void KeepObject(const Value& object) {
    if (Reserve(inventory::Footprint(object))) object_ = object;
  }

  void Record(const inventory::Read& read, bool is_conclusive, inventory::ClusterView& view) && {
    if (!fits_) {
      view.MarkTooLarge(read);
    } else if (is_conclusive) {
      view.Refresh(read, std::move(summaries_), std::move(object_));
    } else {
      view.MarkUnreadable(read);
    }
  }

 private:
  bool Reserve(size_t bytes) { return fits_ = fits_ && memory_.Grow(bytes); }

  MemoryPool::Share& memory_;
  bool fits_ = true;
  std::vector<inventory::Summary> summaries_;
  Value object_;
};

LiveReader::LiveReader(Api& api, telemetry::Metrics& metrics)
    : api_(api),
      found_(LookupCounter(metrics, "found")),
      absent_(LookupCounter(metrics, "absent")),
      forbidden_(LookupCounter(metrics, "forbidden")),
      failed_(LookupCounter(metrics, "failed")) {}

awaitable<void> LiveReader::ReadLive(std::vector<inventory::Read> reads, inventory::ClusterView& view,
                                     MemoryPool::Share& memory, Deadline deadline) {
  const bool may_wait = memory.Resize(view.Footprint());
  std::vector<awaitable<void>> tasks;
  for (inventory::Read& read : reads) {
    if (may_wait) {
      tasks.push_back(ReadOne(std::move(read), view, memory, deadline));
    } else {
      view.MarkTooLarge(read);
    }
  }
  co_await WhenAll(std::move(tasks));
}

awaitable<void> LiveReader::ReadOne(inventory::Read read, inventory::ClusterView& view,
                                    MemoryPool::Share& memory, Deadline deadline) {
  Answer answer(memory);
  bool is_conclusive = false;
  try {
    if (read.key.kind == inventory::kApiResourceKind && read.key.group.empty()) {
      std::optional<inventory::ApiResource> resource;
      is_conclusive = co_await ReadKind(read.key, resource, deadline);
      answer.Add(std::move(resource));
    } else if (const KindInfo* kind = FindWatchedKind(read.key)) {
      is_conclusive = co_await ReadWatched(*kind, read, answer, deadline);
    } else {
      is_conclusive = co_await ReadOtherWorkload(read, answer, deadline);
    }
  } catch (const std::exception& error) {
    failed_.Increment();
    telemetry::LogError("a look-up failed", {{"kind", read.key.kind}, {"error", InternalError(error)}});
  }
  std::move(answer).Record(read, is_conclusive, view);
}

awaitable<bool> LiveReader::ReadKind(ObjectKey key, std::optional<inventory::ApiResource>& resource,
                                     Deadline deadline) {
  if (const auto known = known_kinds_.find(key); known != known_kinds_.end()) {
    if (api_.Now() < known->second.until) {
      resource = known->second.resource;
      co_return true;
    }
    known_kinds_.erase(known);
  }

  const ResourcePath version{key.ns};
  const ApiReply discovery = co_await api_.Get(version, deadline);
  if (!IsConclusive(version, discovery)) co_return false;
  resource = FindInDiscovery(key, discovery.body);
  if (!resource) co_return true;

  // Only the CRD tells a /scale without a selector from one whose controller has yet to fill it in.
  const bool is_valid_target = resource->scalable && resource->namespaced;
  if (is_valid_target && GroupOf(key.ns).find('.') != std::string_view::npos) {
    ApiRequest request{.path = CrdPath(resource->plural + "." + std::string(GroupOf(key.ns))),
                       .deadline = deadline};
    request.on_object = [&](const Value& crd) {
      for (const inventory::ApiResource& served : inventory::SummarizeCrd(crd)) {
        if (served.key.ns == key.ns) resource->lacks_selector = served.lacks_selector;
      }
    };
    const ApiReply reply = co_await api_.Send(request);
    IsConclusive(request.path, reply);
  }
  if (is_valid_target && !resource->lacks_selector)
    known_kinds_[key] = {*resource, api_.Now() + kRememberKindsFor};
  co_return true;
}

awaitable<bool> LiveReader::ReadWatched(const KindInfo& kind, const inventory::Read& read, Answer& answer,
                                        Deadline deadline) {
  const bool is_list = read.key.name.empty();
  ApiRequest request{.path = PathOf(kind, read.key.ns, read.key.name), .deadline = deadline};
  (is_list ? request.on_item : request.on_object) = [&](const Value& object) {
    answer.Add(inventory::Summarize(KeyOf(kind.kind, object), object));
    if (read.wants_object) answer.KeepObject(object);
  };
  awaitable<ApiReply> sent = is_list ? api_.List(request) : api_.Send(request);
  const ApiReply reply = co_await std::move(sent);
  co_return IsConclusive(request.path, reply);
}

awaitable<bool> LiveReader::ReadOtherWorkload(const inventory::Read& read, Answer& answer,
                                              Deadline deadline) {
  std::optional<inventory::ApiResource> kind;
  const bool is_known =
      co_await ReadKind(inventory::ApiResourceKey(read.api_version, read.key.kind), kind, deadline);
  if (!kind) co_return is_known;
  // Whatever a user names as a target, a Secret for one, only what can be scaled is ever read.
  if (!kind->scalable || !kind->namespaced) co_return false;

  ApiRequest request{.path = {read.api_version, kind->plural, read.key.ns, read.key.name},
                     .deadline = deadline};
  request.on_object = [&](const Value& object) { answer.Add(inventory::Summarize(read.key, object)); };
  ApiReply reply = co_await api_.Send(request);
  const bool is_conclusive = IsConclusive(request.path, reply);
  if (!reply.forbidden()) co_return is_conclusive;

  request.path.subresource = "scale";
  request.on_object = [&](const Value& scale) {
    inventory::Workload workload;
    workload.key = read.key;
    workload.replicas = scale["spec"]["replicas"].integer().value_or(0);
    answer.Add(std::move(workload));
  };
  reply = co_await api_.Send(request);
  co_return IsConclusive(request.path, reply);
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
