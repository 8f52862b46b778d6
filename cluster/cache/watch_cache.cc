#include "cluster/cache/watch_cache.h"

#include <fmt/core.h>

#include "telemetry/log.h"

namespace scalegate::cluster {
namespace {

// Writes straight into the inventory, even during a relist, so that there are never two copies of a kind.
class SummaryStore final : public ObjectStore {
 public:
  SummaryStore(inventory::Inventory& inventory, const KindInfo& kind) : inventory_(inventory), kind_(kind) {}

  void BeginList() override { mark_ = inventory_.Mark(); }
  void EndList() override { inventory_.EraseOlder(GroupOf(kind_.api_version), kind_.name, mark_); }
  void Put(const ObjectKey& key, const Value& object) override { inventory_.Put(key, object); }
  void Erase(const ObjectKey& key) override { inventory_.Erase(key); }

 private:
  inventory::Inventory& inventory_;
  const KindInfo& kind_;
  uint64_t mark_ = 0;
};

}  // namespace

WatchCache::WatchCache(Api& api, telemetry::Metrics& metrics)
    : api_(api), metrics_(metrics), policies_(api, metrics) {
  for (const KindInfo& kind : WatchedKinds()) {
    ObjectStore& store = kind.kind == Kind::kScalingPolicy
                             ? policies_
                             : *stores_.emplace_back(std::make_unique<SummaryStore>(inventory_, kind));
    reflectors_.emplace_back(api, kind, store, metrics, [this] { UpdateReadiness(); });
  }
}

WatchCache::~WatchCache() = default;

awaitable<void> WatchCache::Run(PolicyStore::Listener on_policies) {
  UpdateReadiness();
  std::vector<awaitable<void>> tasks;
  for (Reflector& reflector : reflectors_) tasks.push_back(reflector.Run());
  tasks.push_back(policies_.Publish(std::move(on_policies), [this] { UpdateReadiness(); }));
  tasks.push_back(ExportMetrics());
  return WhenAll(std::move(tasks));
}

std::string WatchCache::VersionWithout(const ObjectKey& key) const {
  const KindInfo* kind = FindWatchedKind(key);
  for (const Reflector& reflector : reflectors_) {
    if (&reflector.kind() == kind && !inventory_.Get(key)) return reflector.version();
  }
  return "";
}

std::string WatchCache::WhyNotReady() const {
  const std::lock_guard lock(mutex_);
  return ready() ? "" : why_not_ready_;
}

// Every kind must have been listed once, but only the essential ones must stay current: a denial never rests
// on the others without a live read.
void WatchCache::UpdateReadiness() {
  Deadline until = Deadline::max();
  const Reflector* stalest = nullptr;
  for (const Reflector& reflector : reflectors_) {
    const std::optional<Deadline> confirmed = reflector.confirmed_at();
    if (confirmed && reflector.kind().caching != Caching::kEssential) continue;
    const Deadline own = confirmed ? *confirmed + kMaxCacheLag : Deadline::min();
    if (own < until || (own == until && stalest->error().empty())) {
      until = own;
      stalest = &reflector;
    }
  }
  const std::string resource = PathOf(stalest->kind()).ResourceName();
  const std::lock_guard lock(mutex_);
  ready_until_ = policies_.has_published() ? until : Deadline::min();
  why_not_ready_ = stalest->confirmed_at() ? fmt::format("the cache of {} is more than {} s behind", resource,
                                                         kMaxCacheLag.count())
                                           : fmt::format("{} have not been listed yet", resource);
  if (!stalest->error().empty()) why_not_ready_ += ": " + stalest->error();
  if (stalest->confirmed_at() && !policies_.has_published())
    why_not_ready_ = "the policies have not been compiled yet";
}

awaitable<void> WatchCache::ExportMetrics() {
  const Deadline started = api_.Now();
  telemetry::Gauge& ready_gauge =
      metrics_.GetGauge("scalegate_cache_ready", "1 while the cache is filled and current.");
  bool was_ready = false;
  for (bool running = true; running;) {
    for (const Reflector& reflector : reflectors_) {
      const std::chrono::duration<double> age = api_.Now() - reflector.confirmed_at().value_or(started);
      metrics_
          .GetGauge("scalegate_cache_age_seconds",
                    "Time since the cache of a resource was known to be current.",
                    {{"resource", PathOf(reflector.kind()).ResourceName()}})
          .Set(age.count());
    }
    const bool is_ready = ready();
    ready_gauge.Set(is_ready ? 1 : 0);
    if (is_ready && !was_ready) telemetry::LogInfo("the cache is current", {{"objects", inventory_.size()}});
    if (was_ready && !is_ready)
      telemetry::LogError("the cache has fallen behind", {{"cause", WhyNotReady()}});
    was_ready = is_ready;
    running = co_await api_.Sleep(std::chrono::milliseconds(is_ready ? 1000 : 100));
  }
  policies_.Close();
}

}  // namespace scalegate::cluster
