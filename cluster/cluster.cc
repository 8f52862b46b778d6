#include "cluster/cluster.h"

#include "base/names.h"
#include "base/wording.h"
#include "cluster/cache/keda_follower.h"
#include "cluster/cache/watch_cache.h"
#include "cluster/claims/budgets.h"
#include "cluster/claims/claims.h"
#include "cluster/client/api_client.h"
#include "cluster/client/live_reader.h"
#include "cluster/permissions.h"

namespace scalegate::cluster {

struct Cluster::State {
  awaitable<void> Run(Listeners listeners) {
    std::vector<awaitable<void>> tasks;
    tasks.push_back(ReportMissingPermissions(*api, ns, !trusted_namespaces.empty(), metrics));
    tasks.push_back(keda.Run(*api, std::move(listeners.on_keda)));
    tasks.push_back(cache.Run(std::move(listeners.on_policies)));
    tasks.push_back(claims.KeepSweeping());
    co_await WhenAll(std::move(tasks));
    ended.Set();
  }

  awaitable<ClaimOutcome> Claim(ClaimRequest request, Deadline deadline) {
    std::string absent_at = cache.VersionWithout(request.scaler.key);
    co_return co_await claims.Take(std::move(request), std::move(absent_at), deadline);
  }

  awaitable<ClaimOutcome> Reserve(BudgetRequest request, Deadline deadline) {
    std::string absent_at = cache.VersionWithout(request.scaler.key);
    co_return co_await budgets.Reserve(std::move(request), std::move(absent_at), deadline);
  }

  std::unique_ptr<ApiClient> api;
  std::string ns;
  std::vector<std::string> trusted_namespaces;
  telemetry::Metrics& metrics;
  Callers callers{*api, trusted_namespaces, metrics};
  WatchCache cache{*api, metrics};
  LiveReader reader{*api, metrics};
  Claims claims{*api, ns, metrics};
  Budgets budgets{*api, ns, cache.inventory(), metrics};
  KedaFollower keda{};
  bool started = false;
  Event ended{};
};

Result<std::unique_ptr<Cluster>> Cluster::Create(const Config& config, std::string ns,
                                                 telemetry::Metrics& metrics,
                                                 std::vector<std::string> trusted_namespaces) {
  if (!IsDnsLabel(ns)) return Error{Quote(ns) + " is not the name of a namespace"};
  Result<std::unique_ptr<ApiClient>> api = ApiClient::Create(config);
  if (!api) return api.error();
  std::unique_ptr<State> state(
      new State{std::move(*api), std::move(ns), std::move(trusted_namespaces), metrics});
  return std::unique_ptr<Cluster>(new Cluster(std::move(state)));
}

Cluster::Cluster(std::unique_ptr<State> state) : state_(std::move(state)) {}

Cluster::~Cluster() { Stop(); }

void Cluster::Start(Listeners listeners) {
  state_->started = true;
  Spawn(state_->api->executor(), state_->Run(std::move(listeners)));
}

void Cluster::Stop() {
  state_->api->Stop();
  if (state_->started) BlockOn(state_->api->executor(), state_->ended.Wait());
}

bool Cluster::ready() const { return state_->cache.ready() && state_->keda.ready(); }

std::string Cluster::WhyNotReady() const {
  return state_->cache.ready() ? state_->keda.WhyNotReady() : state_->cache.WhyNotReady();
}

const inventory::Inventory& Cluster::inventory() const { return state_->cache.inventory(); }

awaitable<Caller> Cluster::Identify(std::string address) {
  return RunOn(state_->api->executor(), state_->callers.Identify(std::move(address)));
}

awaitable<void> Cluster::ReadLive(std::vector<inventory::Read> reads, inventory::ClusterView& view,
                                  MemoryPool::Share& memory, Deadline deadline) {
  return RunOn(state_->api->executor(), state_->reader.ReadLive(std::move(reads), view, memory, deadline));
}

awaitable<ClaimOutcome> Cluster::Claim(ClaimRequest request, Deadline deadline) {
  return RunOn(state_->api->executor(), state_->Claim(std::move(request), deadline));
}

awaitable<ClaimOutcome> Cluster::Reserve(BudgetRequest request, Deadline deadline) {
  return RunOn(state_->api->executor(), state_->Reserve(std::move(request), deadline));
}

void Cluster::Release(ClaimRequest request, WallTime time) {
  state_->budgets.Release(state_->api->executor(), std::move(request), time);
}

}  // namespace scalegate::cluster
