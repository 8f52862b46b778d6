#include "inventory/cluster_view.h"

#include <algorithm>

#include "inventory/scalers.h"

namespace scalegate::inventory {
namespace {

// These bound the work and the live reads that one object can cause.
constexpr size_t kMaxNotedReferences = 64;
constexpr size_t kMaxRivals = 16;

// The built-in kinds that people name as targets. Their answer needs no cluster.
std::span<const ApiResource> BuiltInKinds() {
  static const auto* const kinds = new std::vector<ApiResource>{
      {ApiResourceKey("apps/v1", "Deployment"), "deployments", true, true},
      {ApiResourceKey("apps/v1", "StatefulSet"), "statefulsets", true, true},
      {ApiResourceKey("apps/v1", "ReplicaSet"), "replicasets", true, true},
      {ApiResourceKey("v1", "ReplicationController"), "replicationcontrollers", true, true},
      {ApiResourceKey("apps/v1", "DaemonSet"), "daemonsets", true, false},
      {ApiResourceKey("apps/v1", "ControllerRevision"), "controllerrevisions", true, false},
      {ApiResourceKey("batch/v1", "Job"), "jobs", true, false},
      {ApiResourceKey("batch/v1", "CronJob"), "cronjobs", true, false},
      {ApiResourceKey("v1", "Pod"), "pods", true, false},
      {ApiResourceKey("v1", "Service"), "services", true, false},
  };
  return *kinds;
}

std::string ApiVersionOf(const ObjectKey& key) {
  return std::string(Info(FindKind(key.group, key.kind).value()).api_version);
}

// A visitor that collects the scalers other than `self`.
Inventory::Visitor CollectOthers(const ObjectKey& self, std::vector<Scaler>& scalers) {
  return [&](Summary&& summary) {
    if (KeyOf(summary) != self) scalers.push_back(std::get<Scaler>(std::move(summary)));
    return scalers.size() < kMaxRivals;
  };
}

}  // namespace

ClusterView::Entry* ClusterView::FindEntry(const ObjectKey& key) {
  const auto found =
      std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.read.key == key; });
  return found == entries_.end() ? nullptr : &*found;
}

const ClusterView::Entry& ClusterView::Note(const ObjectKey& key, std::string_view api_version) {
  if (const Entry* noted = FindEntry(key)) return *noted;
  entries_.push_back({{key, std::string(api_version)}, Source::kInventory, {}});
  std::vector<Summary>& summaries = entries_.back().summaries;
  if (key.name.empty()) {
    inventory_.VisitInNamespace(key.kind, key.ns, [&](Summary&& summary) {
      summaries.push_back(std::move(summary));
      return true;
    });
  } else if (std::optional<Summary> summary = inventory_.Get(key)) {
    summaries.push_back(std::move(*summary));
  }
  return entries_.back();
}

template <typename T>
Lookup<T> ClusterView::Find(const ObjectKey& key, std::string_view api_version, bool may_exist_elsewhere) {
  if (key.name.empty()) return {};
  const Entry& entry = Note(key, api_version);
  if (!entry.summaries.empty()) return {.found = std::get_if<T>(&entry.summaries.front())};
  const bool covered =
      coverage_ == Coverage::kCluster || (coverage_ == Coverage::kManifests && !may_exist_elsewhere);
  return {.absent = covered && entry.source != Source::kUnreadable};
}

Lookup<ApiResource> ClusterView::FindKind(const Target& target) {
  bool has_built_in_name = false;
  for (const ApiResource& kind : BuiltInKinds()) {
    if (kind.key.name != target.key.kind) continue;
    // KEDA and the HPA find these whichever version is named.
    if (GroupOf(kind.key.ns) == target.key.group) return {.found = &kind};
    has_built_in_name = true;
  }
  // The group of a CRD has a dot, so no cluster can have these.
  if (target.key.group == "apps" || (has_built_in_name && target.key.group.find('.') == std::string::npos)) {
    return {.absent = true};
  }
  return Find<ApiResource>(ApiResourceKey(target.api_version, target.key.kind), target.api_version, true);
}

Lookup<Workload> ClusterView::FindWorkload(const Target& target) {
  const ApiResource* kind = FindKind(target).found;
  if (kind == nullptr && coverage_ == Coverage::kManifests) {
    // Manifests often hold a custom workload without its CRD.
    return Find<Workload>(target.key, target.api_version, true);
  }
  if (kind == nullptr || !kind->namespaced || !kind->scalable) return {};
  return Find<Workload>(target.key, kind->key.ns, true);
}

Lookup<Authentication> ClusterView::FindAuthentication(const ObjectKey& key) {
  if (entries_.size() >= kMaxNotedReferences && FindEntry(key) == nullptr) return {};
  return Find<Authentication>(key, ApiVersionOf(key), false);
}

Lookup<Scaler> ClusterView::FindScaler(const ObjectKey& key) {
  return Find<Scaler>(key, ApiVersionOf(key), true);
}

Lookup<Route> ClusterView::FindInterceptorRoute(std::string_view ns, std::string_view name) {
  const ObjectKey key = KeyOf(Kind::kInterceptorRoute, ns, name);
  if (entries_.size() >= kMaxNotedReferences && FindEntry(key) == nullptr) return {};
  return Find<Route>(key, ApiVersionOf(key), false);
}

Lookup<Namespace> ClusterView::FindNamespace(std::string_view name) {
  return Find<Namespace>(KeyOf(Kind::kNamespace, "", name), "v1", true);
}

Lookup<Value> ClusterView::FindObject(const ObjectKey& key) {
  const Entry& entry = Note(key, ApiVersionOf(key));
  FindEntry(key)->needs_object = true;
  if (entry.object.is_object()) return {.found = &entry.object};
  return {.absent = entry.source == Source::kApiServer};
}

std::optional<std::vector<LimitRange>> ClusterView::LimitRanges(std::string_view ns) {
  const Entry& entry = Note(KeyOf(Kind::kLimitRange, ns, ""), "v1");
  if (entry.summaries.empty() && (entry.source == Source::kUnreadable || coverage_ == Coverage::kNone)) {
    return std::nullopt;
  }
  std::vector<LimitRange> ranges;
  for (const Summary& summary : entry.summaries) ranges.push_back(std::get<LimitRange>(summary));
  return ranges;
}

std::vector<Quota> ClusterView::Quotas(std::string_view ns) const {
  std::vector<Quota> quotas;
  inventory_.VisitInNamespace("ResourceQuota", ns, [&](Summary&& summary) {
    quotas.push_back(std::get<Quota>(std::move(summary)));
    return true;
  });
  std::ranges::sort(quotas, {}, &Quota::key);
  return quotas;
}

// Notes the cached scalers, and prefers what has been read live.
std::vector<Scaler> ClusterView::Reconcile(std::vector<Scaler> cached, const ObjectKey& self,
                                           const std::function<bool(const Scaler&)>& wanted) {
  for (Scaler& scaler : cached) {
    if (FindEntry(scaler.key) != nullptr) continue;
    entries_.push_back({{scaler.key, ApiVersionOf(scaler.key)}, Source::kInventory, {}});
    entries_.back().summaries.emplace_back(std::move(scaler));
  }
  std::vector<Scaler> scalers;
  for (const Entry& entry : entries_) {
    const auto* scaler = entry.summaries.empty() ? nullptr : std::get_if<Scaler>(&entry.summaries.front());
    if (scaler != nullptr && scaler->key != self && wanted(*scaler)) scalers.push_back(*scaler);
  }
  std::ranges::sort(scalers, {}, &Scaler::key);
  return scalers;
}

std::vector<Scaler> ClusterView::OtherScalersOf(const ObjectKey& workload, const ObjectKey& self) {
  std::vector<Scaler> cached;
  inventory_.VisitScalersOf(workload, CollectOthers(self, cached));
  return Reconcile(std::move(cached), self, [&](const Scaler& scaler) { return scaler.target == workload; });
}

std::vector<Scaler> ClusterView::OtherUsersOfHpaName(std::string_view hpa_name, const ObjectKey& self) {
  std::vector<Scaler> cached;
  const Inventory::Visitor collect = CollectOthers(self, cached);
  inventory_.VisitScalersNamingHpa(self.ns, hpa_name, collect);
  const auto consider = [&](Kind kind, std::string_view name) {
    if (kind == Kind::kScaledObject && name == self.name) return;
    if (std::optional<Summary> summary = inventory_.Get(KeyOf(kind, self.ns, name)))
      collect(std::move(*summary));
  };
  consider(Kind::kHorizontalPodAutoscaler, hpa_name);
  if (hpa_name.starts_with(kDefaultHpaPrefix))
    consider(Kind::kScaledObject, hpa_name.substr(kDefaultHpaPrefix.size()));
  return Reconcile(std::move(cached), self, [&](const Scaler& scaler) {
    return scaler.key.Is(Kind::kHorizontalPodAutoscaler)
               ? scaler.key.name == hpa_name
               : scaler.key.Is(Kind::kScaledObject) && HpaName(scaler) == hpa_name;
  });
}

std::vector<ObjectKey> ClusterView::OtherWorkloadsSelecting(const Workload& workload) const {
  std::vector<ObjectKey> others;
  const auto collect = [&](const Labels& selector) {
    for (ObjectKey& key : inventory_.WorkloadsWithSelector(workload.key.ns, selector, kMaxRivals)) {
      if (key != workload.key) others.push_back(std::move(key));
    }
  };
  if (workload.selector.size() > 1) collect(workload.selector);
  if (workload.pod) {
    for (const auto& label : workload.pod->labels) collect({label});
  }
  std::ranges::sort(others);
  return others;
}

std::vector<Read> ClusterView::PendingReads(bool and_hits) const {
  std::vector<Read> reads;
  if (coverage_ != Coverage::kCluster) return reads;
  for (const Entry& entry : entries_) {
    if (entry.source == Source::kInventory && (and_hits || entry.needs_object || entry.summaries.empty()))
      reads.push_back(entry.read);
  }
  return reads;
}

void ClusterView::Refresh(const Read& read, std::vector<Summary> summaries, Value object) {
  Note(read.key, read.api_version);
  *FindEntry(read.key) = {read, Source::kApiServer, std::move(summaries), std::move(object)};
}

std::optional<ObjectKey> ClusterView::FindUnconfirmed() const {
  for (const Entry& entry : entries_) {
    if (entry.source == Source::kUnreadable && !entry.summaries.empty())
      return KeyOf(entry.summaries.front());
  }
  return std::nullopt;
}

void ClusterView::MarkUnreadable(const Read& read) {
  Note(read.key, read.api_version);
  FindEntry(read.key)->source = Source::kUnreadable;
}

}  // namespace scalegate::inventory
