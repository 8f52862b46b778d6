#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "inventory/routes.h"
#include "validation/http/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kRouteNeverMatches = {
    .id = "route-never-matches",
    .severity = Severity::kWarn,
    .what = "An InterceptorRoute without rules, or a host, path or header that no request can have.",
    .why = "The interceptor compares them literally. Only `*` and a leading `*.` are wildcards.",
    .bad = R"(kind: InterceptorRoute
spec: {rules: [{hosts: ["https://orders.example.com/"]}]})",
    .good = R"(kind: InterceptorRoute
spec: {rules: [{hosts: ["*.orders.example.com"]}]})",
};

constexpr Rule kRouteTakesAll = {
    .id = "route-takes-all",
    .severity = Severity::kWarn,
    .what = "A rule with no host, path or header, or a static route that answers every request.",
    .why =
        "One table serves all namespaces, so such a rule takes the unmatched requests of the whole cluster. "
        "Requests that a static route answers are not counted, so nothing scales.",
    .bad = R"(kind: InterceptorRoute
spec: {rules: [{}]})",
    .good = R"(kind: InterceptorRoute
spec: {rules: [{paths: [{value: /orders}]}]})",
};

constexpr Rule kRouteTaken = {
    .id = "route-taken",
    .severity = Severity::kWarn,
    .what =
        "The host, path and headers of another InterceptorRoute or HTTPScaledObject, in any namespace, or "
        "both kinds under one name.",
    .why =
        "The older of the two gets all those requests. Of two objects with one name only the "
        "InterceptorRoute routes, which is normal during a migration.",
    .bad = R"(kind: HTTPScaledObject
metadata: {name: billing}
---
kind: InterceptorRoute)",
    .good = R"(kind: HTTPScaledObject
metadata: {name: billing}
spec: {pathPrefixes: [/billing]}
---
kind: InterceptorRoute)",
};

using inventory::RoutingRule;

// Why no request has this host, if that is so.
std::string_view HostFault(std::string_view written) {
  if (written.find("://") != std::string_view::npos) return "a scheme";
  std::string_view host = inventory::RoutedHost(written);
  if (host.find('/') != std::string_view::npos) return "a path";
  if (host.find_first_of(" \t\n") != std::string_view::npos) return "white space";
  if (host != Lower(host)) return "capitals";
  if (host.starts_with("*.")) host.remove_prefix(2);
  return host != "*" && host.find('*') != std::string_view::npos ? "a * that is not its whole first label"
                                                                 : "";
}

bool IsHttpToken(std::string_view name) {
  return std::ranges::all_of(name, [](char c) {
    return IsAlphanumeric(c) || std::string_view("!#$%&'*+-.^_`|~").find(c) != std::string_view::npos;
  });
}

void CheckLiterals(const RoutingRule& rule, Report& report) {
  for (const Field& host : rule.hosts) {
    const std::string_view fault = HostFault(host.string());
    if (fault.empty()) continue;
    report.Add(kRouteNeverMatches, host, fmt::format("the host has {}, and is compared literally", fault),
               R"(write only the name, like "shop.example.com" or "*.example.com")");
  }
  for (const Field& path : rule.paths) {
    if (path.string().find_first_of("*?^{[") == std::string_view::npos) continue;
    report.Add(kRouteNeverMatches, path, "the path is compared literally, with no patterns and no query",
               R"(write only the prefix: "/api" also matches everything below it)");
  }
  for (const Field& header : rule.headers) {
    const Field name = header["name"];
    if (Lower(name.string()) == "host") {
      report.Add(kRouteNeverMatches, name, "Host is not among the headers that the interceptor compares",
                 "list the name under hosts");
    } else if (!IsHttpToken(name.string())) {
      report.Add(kRouteNeverMatches, name, "no HTTP header can have this name",
                 "write only the header's name here, and its value under value");
    }
  }
}

bool MatchesEverything(const RoutingRule& rule) {
  const auto any_host = [](const Field& host) { return inventory::RoutedHost(host.string()) == "*"; };
  const auto any_path = [](const Field& path) { return inventory::RoutedPath(path.string()).empty(); };
  return rule.headers.empty() && (rule.hosts.empty() || std::ranges::any_of(rule.hosts, any_host)) &&
         (rule.paths.empty() || std::ranges::any_of(rule.paths, any_path));
}

// Another object that takes some of the rule's requests. One in the same namespace is preferred.
std::optional<ObjectKey> FindRival(const RuleInput& input, const RoutingRule& rule) {
  constexpr size_t kMaxRivals = 8;
  const ObjectKey& self = input.subject.key();
  std::vector<ObjectKey> rivals;
  for (const uint64_t match : rule.Matches()) {
    input.cluster.VisitRoutesMatching(match, [&](inventory::Summary&& summary) {
      ObjectKey key = KeyOf(summary);
      if (key.name.ends_with('/')) key.name.pop_back();  // See RouteKey.
      if (key.ns != self.ns || key.name != self.name) rivals.push_back(std::move(key));
      return rivals.size() < kMaxRivals;
    });
  }
  if (rivals.empty()) return std::nullopt;
  return std::ranges::min(rivals, {},
                          [&](const ObjectKey& key) { return std::pair(key.ns != self.ns, key); });
}

void CheckRule(const RuleInput& input, const RoutingRule& rule, Report& report) {
  CheckLiterals(rule, report);
  if (MatchesEverything(rule)) {
    report.Add(kRouteTakesAll, rule.field["hosts"],
               "this takes every request in the cluster that no other route matches",
               "list the hosts that it is for");
  }
  const std::optional<ObjectKey> rival = FindRival(input, rule);
  // Another tenant's object is not this user's to know. Offline, other namespaces may be other clusters.
  const bool is_own = rival && rival->ns == input.subject.key().ns;
  if (!rival || (input.offline && !is_own)) return;
  report
      .Add(kRouteTaken, rule.field["hosts"],
           fmt::format(
               "{} has the same host, path and headers, and the older of the two gets all those requests",
               is_own ? rival->ToString() : "a route in another namespace"),
           "give each its own host, path or header")
      .basis = Basis::kCluster;
}

void CheckNamesake(const RuleInput& input, Report& report) {
  const ObjectKey& self = input.subject.key();
  const bool is_route = input.subject.kind() == Kind::kInterceptorRoute;
  const ObjectKey other =
      KeyOf(is_route ? Kind::kHttpScaledObject : Kind::kInterceptorRoute, self.ns, self.name);
  if (!input.cluster.FindCached(inventory::RouteKey(other))) return;
  report
      .Add(kRouteTaken, input.subject.name(),
           fmt::format("there is also {}, and only the InterceptorRoute is used for routing",
                       other.ToString()),
           "delete the HTTPScaledObject once the migration is done")
      .basis = Basis::kCluster;
}

void CheckStaticRoutes(const Field& list, Report& report) {
  for (const Field& route : list.items()) {
    for (const RoutingRule& rule : inventory::RoutingRules(route["rules"])) {
      CheckLiterals(rule, report);
      if (!MatchesEverything(rule)) continue;
      report.Add(kRouteTakesAll, rule.field,
                 "this static route matches every request, and those are not counted, so nothing scales",
                 "limit it to a path, such as /healthz");
    }
  }
}

void Check(const RuleInput& input, Report& report) {
  const std::vector<RoutingRule> rules = inventory::RoutingRules(input.subject);
  if (rules.empty()) {
    report.Add(kRouteNeverMatches, input.subject.spec()["rules"],
               "without a rule, no request reaches this route", "add one with its hosts");
  }
  for (const RoutingRule& rule : rules) CheckRule(input, rule, report);
  CheckNamesake(input, report);
  CheckStaticRoutes(input.subject.spec()["staticRoutes"], report);
}

constexpr const Rule* kRules[] = {&kRouteNeverMatches, &kRouteTakesAll, &kRouteTaken};

}  // namespace

constexpr RuleSet kHttpRoutingRules = {.title = "HTTP routing",
                                       .kinds = {Kind::kHttpScaledObject, Kind::kInterceptorRoute},
                                       .rules = kRules,
                                       .check = Check};

}  // namespace scalegate::validation
