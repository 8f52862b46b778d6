#include <algorithm>

#include <fmt/core.h>

#include "base/credentials.h"
#include "base/wording.h"
#include "validation/keda/rules.h"
#include "validation/schema/newer_fields.h"
#include "validation/triggers/addresses.h"
#include "validation/triggers/grammars/go_url.h"

namespace scalegate::validation {
namespace {

constexpr Rule kEventDestination = {
    .id = "event-destination",
    .severity = Severity::kDeny,
    .what =
        "A CloudEventSource with no destination, or an address that events cannot be sent to. Two "
        "destinations warn, as does a password in the address.",
    .why =
        "KEDA builds no handler, or every delivery fails. With both destinations it uses only `http`, and it "
        "logs the whole address.",
    .bad = R"(kind: CloudEventSource
spec: {destination: {http: {uri: sink.example.com}}})",
    .good = R"(kind: CloudEventSource
spec: {destination: {http: {uri: "https://sink.example.com"}}})",
};

constexpr Rule kEventAuthentication = {
    .id = "event-authentication",
    .severity = Severity::kDeny,
    .what =
        "An Event Grid destination without an `authenticationRef`. One that cannot supply its credentials "
        "warns, as does any beside `http`.",
    .why =
        "Event Grid needs the parameter `accessKey` or the `azure-workload` identity, and KEDA sends no "
        "credential to an `http` destination. KEDA resolves no reference for the cluster kind, which only "
        "warns because a later release may.",
    .bad = R"(kind: CloudEventSource
spec: {destination: {http: null, azureEventGridTopic: {endpoint: "https://shop.westeurope-1.eventgrid.azure.net/api/events"}}})",
    .good = R"(kind: TriggerAuthentication
spec: {podIdentity: {provider: azure-workload}}
---
kind: CloudEventSource
spec: {destination: {http: null, azureEventGridTopic: {endpoint: "https://shop.westeurope-1.eventgrid.azure.net/api/events"}}, authenticationRef: {name: orders}})",
};

constexpr Rule kEventFilter = {
    .id = "event-filter",
    .severity = Severity::kWarn,
    .what = "Both lists of event types, or a filter on an object with a dot in its name.",
    .why =
        "KEDA's own webhook refuses both lists, and its operator uses one. It looks a filter up under the "
        "name as far as its first dot.",
    .bad = R"(kind: CloudEventSource
spec: {eventSubscription: {includedEventTypes: [keda.scaledobject.failed.v1], excludedEventTypes: []}})",
    .good = R"(kind: CloudEventSource
spec: {eventSubscription: {includedEventTypes: [keda.scaledobject.failed.v1]}})",
};

Finding& Warn(const Rule& rule, const Field& field, std::string message, std::string fix, Report& report) {
  Finding& finding = report.Add(rule, field, std::move(message), std::move(fix));
  finding.severity = Severity::kWarn;
  return finding;
}

// The address may hold a credential, so it is never quoted.
void CheckAddress(const Field& field, bool needs_tls, Report& report) {
  const std::optional<triggers::Url> url = triggers::ParseRequestUri(field.string());
  if (!url || url->host.empty() || (url->scheme != "https" && (needs_tls || url->scheme != "http"))) {
    report.Add(kEventDestination, field,
               fmt::format("this is not an {} address with a host", needs_tls ? "https" : "http or https"),
               R"(write it like "https://events.example.com/keda")");
    return;
  }
  const auto is_credential = [](const triggers::Query::Pair& pair) { return MayNameCredential(pair.key); };
  if (UrlHasPassword(field.string()) ||
      std::ranges::any_of(triggers::ParseQuery(url->query).pairs, is_credential)) {
    Warn(kEventDestination, field, "the address holds a credential, and KEDA logs all of it",
         "send the events to a sink that needs none in its address", report)
        .secrecy = Secrecy::kSecret;
  }
}

// What keeps the authentication from logging in to Event Grid, if anything.
std::string_view EventGridFault(const inventory::Authentication& source) {
  if (source.pod_identity == "azure-workload") return "";
  if (!source.pod_identity.empty()) return "has a pod identity other than azure-workload";
  const bool has_key = std::ranges::count(source.parameters, "accessKey") > 0;
  if (has_key && source.env.size() == source.parameters.size())
    return "takes accessKey from env, and there is no pod to read it from";
  return has_key || source.has_unlisted_parameters
             ? ""
             : "supplies neither accessKey nor the azure-workload identity";
}

void CheckEventGridAuthentication(const RuleInput& input, Report& report) {
  const Field reference = input.subject.spec()["authenticationRef"];
  if (!reference.present()) {
    report.Add(kEventAuthentication, reference, "Event Grid needs credentials",
               "name a TriggerAuthentication with accessKey or the azure-workload identity");
    return;
  }
  if (input.subject.kind() == Kind::kClusterCloudEventSource) {
    Warn(kEventAuthentication, reference,
         "KEDA resolves no authentication for a ClusterCloudEventSource, so nothing reaches Event Grid",
         "use a CloudEventSource, which also gets the events of every namespace", report);
    return;
  }
  const std::optional<ObjectKey> key = AuthenticationKey(input.subject, input.subject.spec());
  if (!key) return;
  const inventory::Lookup<inventory::Authentication> source = input.cluster.FindAuthentication(*key);
  const std::string_view fault = source.found != nullptr ? EventGridFault(*source.found)
                                 : source.absent         ? "does not exist"
                                                         : "";
  if (fault.empty()) return;
  Warn(kEventAuthentication, reference["name"],
       fmt::format("{} {}, so no event is sent", key->ToString(), fault),
       "give it accessKey from a Secret, or the azure-workload identity", report)
      .basis = Basis::kCluster;
}

void CheckDestination(const RuleInput& input, Report& report) {
  const Field destination = input.subject.spec()["destination"];
  const Field grid = destination["azureEventGridTopic"];
  if (destination["http"].present()) {
    const Field uri = destination["http"]["uri"];
    CheckAddress(uri, false, report);
    triggers::CheckUrlHost(uri, input.subject.key().ns, report);
    if (grid.present()) {
      Warn(kEventDestination, grid, "KEDA uses only the http destination",
           "move this one to a source of its own", report);
    } else if (const Field reference = input.subject.spec()["authenticationRef"]; reference.present()) {
      Warn(kEventAuthentication, reference, "KEDA sends no credential to an http destination", "remove it",
           report);
    }
  } else if (grid.present()) {
    CheckAddress(grid["endpoint"], true, report);
    CheckEventGridAuthentication(input, report);
  } else if (!HoldsUnknownField(input.subject, destination)) {
    report.Add(kEventDestination, destination, "there is no destination", "set http or azureEventGridTopic");
  }
}

void CheckFilter(const Subject& subject, Report& report) {
  const Field included = subject.spec()["eventSubscription"]["includedEventTypes"];
  const Field excluded = subject.spec()["eventSubscription"]["excludedEventTypes"];
  if (included.present() && excluded.present()) {
    report.Add(kEventFilter, included.value().items().empty() ? included : excluded,
               "only one list of event types is used, and KEDA's own webhook refuses both",
               "remove this one");
  }
  const bool filters = !included.value().items().empty() || !excluded.value().items().empty();
  if (filters && subject.key().name.find('.') != std::string::npos) {
    report.Add(kEventFilter, subject.name(),
               "KEDA does not apply the filter of a source with a dot in its name",
               "use a name without dots");
  }
}

void Check(const RuleInput& input, Report& report) {
  CheckDestination(input, report);
  CheckFilter(input.subject, report);
}

constexpr const Rule* kRules[] = {&kEventDestination, &kEventAuthentication, &kEventFilter};

}  // namespace

constexpr RuleSet kEventRules = {.title = "CloudEventSource",
                                 .kinds = {Kind::kCloudEventSource, Kind::kClusterCloudEventSource},
                                 .rules = kRules,
                                 .check = Check};

}  // namespace scalegate::validation
