#include "cluster/permissions.h"

#include <vector>

#include "cluster/claims/claim_lease.h"
#include "cluster/client/watched_kinds.h"
#include "telemetry/log.h"

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;

constexpr auto kRequestTimeout = 10s;
constexpr auto kAskAgainAfter = 30s;

struct Need {
  ResourcePath path;
  std::vector<std::string_view> verbs;  // Those not yet known to be granted.
  std::string_view effect;
  bool logged = false;
};

std::vector<Need> ListNeeds(const std::string& ns) {
  std::vector<Need> needs = {
      {LeasePath(ns),
       {"get", "list", "create", "update", "delete"},
       "claims cannot be kept, so new scalers may be refused"},
      {{"apiextensions.k8s.io/v1", "customresourcedefinitions"},
       {"get"},
       "a /scale without a selector goes unnoticed"},
      {{"*/v1", "*", "", "", "scale"}, {"get"}, "a custom target that is missing goes unnoticed"}};
  for (const KindInfo& kind : WatchedKinds()) {
    needs.push_back({PathOf(kind),
                     {"get", "list", "watch"},
                     kind.caching == Caching::kEssential ? "this replica cannot serve"
                                                         : "the rules that need them are skipped"});
  }
  return needs;
}

awaitable<ApiReply> Ask(Api& api, const ResourcePath& path, std::string_view verb) {
  const Object attributes = {{"group", GroupOf(path.api_version)},
                             {"resource", path.plural},
                             {"subresource", path.subresource},
                             {"namespace", path.ns},
                             {"verb", verb}};
  Value review;
  review.Set("spec", {}).Set("resourceAttributes", attributes);
  return api.Write("POST", {"authorization.k8s.io/v1", "selfsubjectaccessreviews"}, review,
                   api.Now() + kRequestTimeout);
}

// Drops the verbs that are granted. False if the API server did not say.
awaitable<bool> Check(Api& api, Need& need) {
  std::vector<std::string_view> missing;
  for (const std::string_view verb : need.verbs) {
    const ApiReply reply = co_await Ask(api, need.path, verb);
    if (!reply.ok()) co_return false;
    if (!reply.body["status"]["allowed"].boolean().value_or(false)) missing.push_back(verb);
  }
  need.verbs = std::move(missing);
  if (need.verbs.empty() || std::exchange(need.logged, true)) co_return true;
  telemetry::LogError("missing RBAC permission", {{"resource", need.path.ResourceName()},
                                                  {"verbs", Array(need.verbs.begin(), need.verbs.end())},
                                                  {"namespace", need.path.ns.empty() ? "*" : need.path.ns},
                                                  {"effect", need.effect}});
  co_return true;
}

// RBAC grants nothing in a namespace that does not exist, but an administrator's credentials pass every
// check.
awaitable<void> ReportMissingNamespace(Api& api, const std::string& ns) {
  const ResourcePath path{"v1", "namespaces", "", ns};
  const ApiReply reply = co_await api.Get(path, api.Now() + kRequestTimeout);
  if (reply.not_found()) {
    telemetry::LogError("the namespace for claims does not exist; create it, or pass --namespace",
                        {{"namespace", ns}, {"effect", "new scalers are refused"}});
  }
}

}  // namespace

awaitable<void> ReportMissingPermissions(Api& api, std::string ns, telemetry::Metrics& metrics) {
  telemetry::Gauge& gauge = metrics.GetGauge(
      "scalegate_missing_permissions", "Resources on which a permission has been missing since the start.");
  co_await ReportMissingNamespace(api, ns);
  std::vector<Need> needs = ListNeeds(ns);
  for (bool running = true; running;) {
    bool answered = true;
    for (size_t i = 0; i < needs.size() && answered; ++i) answered = co_await Check(api, needs[i]);
    std::erase_if(needs, [](const Need& need) { return need.verbs.empty(); });
    if (answered) gauge.Set(static_cast<double>(needs.size()));
    if (needs.empty()) break;
    running = co_await api.Sleep(kAskAgainAfter);
  }
}

}  // namespace scalegate::cluster
