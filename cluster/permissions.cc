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

struct Permission {
  ResourcePath path;
  std::vector<std::string_view> verbs;  // Those not yet known to be granted.
  std::string_view effect;
  bool logged = false;
};

std::vector<Permission> RequiredPermissions(const std::string& ns) {
  std::vector<Permission> permissions = {
      {LeasePath(ns),
       {"get", "list", "create", "update", "delete"},
       "claims cannot be kept, so new scalers may be refused"},
      {CrdPath(""), {"get"}, "KEDA's release is unknown, and a /scale without a selector goes unnoticed"},
      {{"*/v1", "*", "", "", "scale"}, {"get"}, "a custom target that is missing goes unnoticed"}};
  for (const KindInfo& kind : WatchedKinds()) {
    permissions.push_back({PathOf(kind),
                           {"get", "list", "watch"},
                           kind.caching == Caching::kEssential ? "this replica cannot serve"
                                                               : "the rules that need them are skipped"});
  }
  return permissions;
}

awaitable<ApiReply> ReviewAccess(Api& api, const ResourcePath& path, std::string_view verb) {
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
awaitable<bool> Check(Api& api, Permission& permission) {
  std::vector<std::string_view> missing;
  for (const std::string_view verb : permission.verbs) {
    const ApiReply reply = co_await ReviewAccess(api, permission.path, verb);
    if (!reply.ok()) co_return false;
    if (!reply.body["status"]["allowed"].boolean().value_or(false)) missing.push_back(verb);
  }
  permission.verbs = std::move(missing);
  if (permission.verbs.empty() || std::exchange(permission.logged, true)) co_return true;
  telemetry::LogError("missing RBAC permission",
                      {{"resource", permission.path.ResourceName()},
                       {"verbs", Array(permission.verbs.begin(), permission.verbs.end())},
                       {"namespace", permission.path.ns.empty() ? "*" : permission.path.ns},
                       {"effect", permission.effect}});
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

awaitable<void> ReportMissingPermissions(Api& api, std::string ns, bool looks_up_callers,
                                         telemetry::Metrics& metrics) {
  telemetry::Gauge& gauge = metrics.GetGauge(
      "scalegate_missing_permissions", "Resources on which a permission has been missing since the start.");
  co_await ReportMissingNamespace(api, ns);
  std::vector<Permission> permissions = RequiredPermissions(ns);
  if (looks_up_callers) permissions.push_back({{"v1", "pods"}, {"list"}, "any pod can send reviews"});
  for (bool running = true; running;) {
    bool answered = true;
    for (size_t i = 0; i < permissions.size() && answered; ++i) {
      answered = co_await Check(api, permissions[i]);
    }
    std::erase_if(permissions, [](const Permission& permission) { return permission.verbs.empty(); });
    if (answered) gauge.Set(static_cast<double>(permissions.size()));
    if (permissions.empty()) break;
    running = co_await api.Sleep(kAskAgainAfter);
  }
}

}  // namespace scalegate::cluster
