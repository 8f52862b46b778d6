#include "inventory/cluster_view.h"

#include <algorithm>

#include "inventory/abridge.h"
#include "inventory/packing.h"
#include "inventory/scalers.h"

namespace scalegate::inventory {
namespace {

// These bound the work and the live reads that one object can cause.
constexpr size_t kMaxNotedReferences = 64;
constexpr size_t kMaxRivals = 16;
constexpr size_t kMaxNeighbours = 8;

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

template <typename T>
Inventory::Visitor CollectInto(std::vector<T>& found, size_t limit = SIZE_MAX) {
  return [&found, limit](Summary&& summary) {
    found.push_back(std::get<T>(std::move(summary)));
    return found.size() < limit;
  };
}

template <typename T>
std::vector<T> InKeyOrder(std::vector<T> summaries) {
  std::ranges::sort(summaries, {}, &T::key);
  return summaries;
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

ClusterView::Entry& ClusterView::Note(const ObjectKey& key, std::string_view api_version, Live live) {
  Entry* entry = FindEntry(key);
  if (entry == nullptr) {
    entry = &entries_.emplace_back(Entry{{key, std::string(api_version)}});
    Load(*entry);
  }
  entry->live = std::max(entry->live, live);
  return *entry;
}

// A cluster's view would never report this read, so its reviews do not pay to note it.
void ClusterView::NoteCached(Kind kind, std::string_view ns) {
  if (coverage_ == Coverage::kManifests) Note(KeyOf(kind, ns, ""), Info(kind).api_version, Live::kNever);
}

void ClusterView::NoteScalers(std::string_view ns) {
  if (coverage_ != Coverage::kManifests) return;
  for (const KindInfo& kind : JudgedKinds()) {
    if (!kind.scaler.max.empty()) NoteCached(kind.kind, ns);
  }
}

// Of the lists, only LimitRanges are copied. The others can be long, and are searched by the inventory's
// indexes.
void ClusterView::Load(Entry& entry) const {
  const ObjectKey& key = entry.read.key;
  entry.summaries.clear();
  if (!key.name.empty()) {
    std::optional<Summary> summary = inventory_.Get(key);
    entry.too_large = summary && NeedsLiveRead(*summary);
    if (summary && !entry.too_large) entry.summaries.push_back(std::move(*summary));
  } else if (key.Is(Kind::kLimitRange)) {
    inventory_.VisitInNamespace(key.kind, key.ns, [&](Summary&& summary) {
      entry.summaries.push_back(std::move(summary));
      return true;
    });
  }
}

template <typename T>
Lookup<T> ClusterView::Find(const ObjectKey& key, std::string_view api_version, bool may_exist_elsewhere) {
  if (key.name.empty()) return {};
  const Entry& entry = Note(key, api_version);
  if (!entry.summaries.empty()) return {.found = std::get_if<T>(&entry.summaries.front())};
  const bool covered =
      coverage_ == Coverage::kCluster || (coverage_ == Coverage::kManifests && !may_exist_elsewhere);
  return {.absent = covered && entry.source != Source::kUnreadable && !entry.too_large};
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
  Entry& entry = Note(key, ApiVersionOf(key), Live::kAlways);
  const bool was_wanted = std::exchange(entry.read.wants_object, true);
  if (entry.object.is_object()) return {.found = &entry.object};
  if (!was_wanted && entry.source == Source::kApiServer) entry.source = Source::kInventory;  // Read it again.
  return {.absent = entry.source == Source::kApiServer ||
                    (entry.source == Source::kConfirmed && entry.summaries.empty())};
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

std::optional<std::vector<VerticalScaler>> ClusterView::VerticalScalersOf(const ObjectKey& workload) {
  const ObjectKey list = KeyOf(Kind::kVerticalPodAutoscaler, workload.ns, "");
  const Entry& entry = Note(list, ApiVersionOf(list), Live::kForFinding);
  std::vector<VerticalScaler> scalers;
  if (entry.source != Source::kApiServer)
    inventory_.VisitVerticalScalersOf(workload, CollectInto(scalers, kMaxNeighbours));
  for (const Summary& summary : entry.summaries) {
    const auto& scaler = std::get<VerticalScaler>(summary);
    if (scaler.target == workload && scalers.size() < kMaxNeighbours) scalers.push_back(scaler);
  }
  if (scalers.empty() && entry.source == Source::kUnreadable) return std::nullopt;
  return InKeyOrder(std::move(scalers));
}

// Notes the cached scalers, and prefers what has been read live.
std::vector<Scaler> ClusterView::Reconcile(std::vector<Scaler> cached, const ObjectKey& self,
                                           const std::function<bool(const Scaler&)>& wanted) {
  for (Scaler& scaler : cached) {
    if (FindEntry(scaler.key) != nullptr) continue;
    entries_.push_back({{scaler.key, ApiVersionOf(scaler.key)}, Live::kIfMissing});
    entries_.back().summaries.emplace_back(std::move(scaler));
  }
  std::vector<Scaler> scalers;
  for (const Entry& entry : entries_) {
    const auto* scaler = entry.summaries.empty() ? nullptr : std::get_if<Scaler>(&entry.summaries.front());
    if (scaler != nullptr && scaler->key != self && wanted(*scaler)) scalers.push_back(*scaler);
  }
  return InKeyOrder(std::move(scalers));
}

std::vector<Scaler> ClusterView::OtherScalersOf(const ObjectKey& workload, const ObjectKey& self) {
  std::vector<Scaler> cached;
  VisitScalersOf(workload, CollectOthers(self, cached));
  return Reconcile(std::move(cached), self, [&](const Scaler& scaler) { return scaler.target == workload; });
}

std::vector<Scaler> ClusterView::OtherUsersOfHpaName(std::string_view hpa_name, const ObjectKey& self) {
  std::vector<Scaler> cached;
  const Inventory::Visitor collect = CollectOthers(self, cached);
  NoteScalers(self.ns);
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

std::optional<Summary> ClusterView::FindCached(const ObjectKey& key) {
  NoteCached(scalegate::FindKind(key.group, key.kind).value(), key.ns);
  return inventory_.Get(key);
}

std::vector<LimitRange> ClusterView::CachedLimitRanges(std::string_view ns) {
  NoteCached(Kind::kLimitRange, ns);
  std::vector<LimitRange> ranges;
  inventory_.VisitInNamespace(Info(Kind::kLimitRange).name, ns, CollectInto(ranges));
  return ranges;
}

std::vector<Quota> ClusterView::Quotas(std::string_view ns) {
  NoteCached(Kind::kResourceQuota, ns);
  std::vector<Quota> quotas;
  inventory_.VisitInNamespace(Info(Kind::kResourceQuota).name, ns, CollectInto(quotas));
  return InKeyOrder(std::move(quotas));
}

std::vector<DisruptionBudget> ClusterView::DisruptionBudgetsOf(const Workload& workload) {
  NoteCached(Kind::kPodDisruptionBudget, workload.key.ns);
  std::vector<DisruptionBudget> budgets;
  if (!workload.selector.empty())
    inventory_.VisitDisruptionBudgets(workload.key.ns, workload.selector,
                                      CollectInto(budgets, kMaxNeighbours));
  return InKeyOrder(std::move(budgets));
}

std::vector<ObjectKey> ClusterView::OtherWorkloadsSelecting(const Workload& workload) {
  for (const Kind kind : {Kind::kDeployment, Kind::kStatefulSet}) NoteCached(kind, workload.key.ns);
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

void ClusterView::VisitScalersOf(const ObjectKey& workload, const Inventory::Visitor& visit) {
  NoteScalers(workload.ns);
  inventory_.VisitScalersOf(workload, visit);
}

void ClusterView::VisitScalersUsing(const ObjectKey& authentication, const Inventory::Visitor& visit) {
  NoteScalers(authentication.ns);
  inventory_.VisitScalersUsing(authentication, visit);
}

void ClusterView::VisitRoutesMatching(uint64_t match, const Inventory::Visitor& visit) {
  for (const Kind kind : {Kind::kInterceptorRoute, Kind::kHttpScaledObject}) NoteCached(kind, "");
  inventory_.VisitRoutesMatching(match, visit);
}

void ClusterView::VisitNodes(const Labels& selector, const Inventory::Visitor& visit) {
  NoteCached(Kind::kNode, "");
  inventory_.VisitNodes(selector, visit);
}

RestOfNamespace ClusterView::SumWithout(const Scaler& scaler) {
  NoteScalers(scaler.key.ns);
  return inventory_.SumWithout(scaler);
}

std::vector<Read> ClusterView::PendingReads(bool and_hits) const {
  std::vector<Read> reads;
  if (coverage_ == Coverage::kNone) return reads;
  for (const Entry& entry : entries_) {
    const Live needed = and_hits                  ? Live::kForFinding
                        : entry.summaries.empty() ? Live::kIfMissing
                                                  : Live::kAlways;
    if (entry.source == Source::kInventory && (coverage_ == Coverage::kManifests || entry.live >= needed))
      reads.push_back(entry.read);
  }
  return reads;
}

bool ClusterView::Confirm(const Read& read) {
  Entry& entry = Note(read.key, read.api_version);
  Load(entry);
  entry.source = Source::kConfirmed;
  return !entry.too_large;
}

void ClusterView::Refresh(const Read& read, std::vector<Summary> summaries, Value object) {
  Entry& entry = Note(read.key, read.api_version);
  entry.source = Source::kApiServer;
  entry.summaries = std::move(summaries);
  entry.object = std::move(object);
  entry.too_large = false;
}

std::optional<ObjectKey> ClusterView::FindUnconfirmed() const {
  for (const Entry& entry : entries_) {
    if (entry.source == Source::kUnreadable && !entry.summaries.empty())
      return KeyOf(entry.summaries.front());
  }
  return std::nullopt;
}

std::optional<ObjectKey> ClusterView::FindTooLarge() const {
  const auto found = std::ranges::find_if(entries_, &Entry::too_large);
  return found == entries_.end() ? std::nullopt : std::optional(found->read.key);
}

size_t ClusterView::Footprint() const {
  size_t bytes = 0;
  for (const Entry& entry : entries_) {
    bytes += inventory::Footprint(entry.object);
    for (const Summary& summary : entry.summaries) bytes += inventory::Footprint(summary);
  }
  return bytes;
}

void ClusterView::MarkTooLarge(const Read& read) {
  MarkUnreadable(read);
  FindEntry(read.key)->too_large = true;
}

void ClusterView::MarkUnreadable(const Read& read) {
  Note(read.key, read.api_version).source = Source::kUnreadable;
}

}  // namespace scalegate::inventory
