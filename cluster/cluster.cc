#include "cluster/cluster.h"

#include "base/names.h"
#include "base/wording.h"
#include "cluster/cache/watch_cache.h"
#include "cluster/claims/claims.h"
#include "cluster/client/api_client.h"
#include "cluster/client/live_reader.h"
#include "cluster/permissions.h"

namespace scalegate::cluster {

struct Cluster::State {
  std::unique_ptr<ApiClient> api;
  std::string ns;
  telemetry::Metrics& metrics;
  WatchCache cache{*api, metrics};
  LiveReader reader{*api, metrics};
  Claims claims{*api, ns, metrics};
};

Result<std::unique_ptr<Cluster>> Cluster::Create(const ClusterConfig& config, std::string ns,
                                                 telemetry::Metrics& metrics) {
  if (!IsDnsLabel(ns)) return Error{Quote(ns) + " is not the name of a namespace"};
  Result<std::unique_ptr<ApiClient>> api = ApiClient::Create(config);
  if (!api) return api.error();
  std::unique_ptr<State> state(new State{std::move(*api), std::move(ns), metrics});
  return std::unique_ptr<Cluster>(new Cluster(std::move(state)));
}

Cluster::Cluster(std::unique_ptr<State> state) : state_(std::move(state)) {}

Cluster::~Cluster() { Stop(); }

void Cluster::Start(PolicyListener on_policies) {
  state_->api->Post([&state = *state_, on_policies = std::move(on_policies)] {
    Spawn(ReportMissingPermissions(*state.api, state.ns, state.metrics));
    Spawn(state.cache.Run(on_policies));
    Spawn(state.claims.KeepSweeping());
  });
}

void Cluster::Stop() { state_->api->Stop(); }

bool Cluster::ready() const { return state_->cache.ready(); }

std::string Cluster::WhyNotReady() const { return state_->cache.WhyNotReady(); }

const inventory::Inventory& Cluster::inventory() const { return state_->cache.inventory(); }

void Cluster::ReadLive(std::vector<inventory::Read> reads, inventory::ClusterView& view, Deadline deadline,
                       std::function<void()> done) {
  const auto start = [&state = *state_, reads, &view, deadline, done] {
    Spawn(state.reader.ReadLive(reads, view, deadline), [done](Done) { done(); });
  };
  if (state_->api->Post(start)) return;
  for (const inventory::Read& read : reads) view.MarkUnreadable(read);
  done();
}

void Cluster::Claim(ClaimRequest request, Deadline deadline, std::function<void(ClaimOutcome)> done) {
  const auto start = [&state = *state_, request = std::move(request), deadline, done] {
    Spawn(state.claims.Take(request, state.cache.VersionWithout(request.scaler.key), deadline), done);
  };
  if (!state_->api->Post(start)) done({.cause = std::string(kStopping)});
}

}  // namespace scalegate::cluster
