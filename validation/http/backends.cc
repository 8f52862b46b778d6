#include <chrono>

#include <fmt/core.h>

#include "base/duration.h"
#include "base/names.h"
#include "base/text.h"
#include "base/wording.h"
#include "validation/checks.h"
#include "validation/http/rules.h"
#include "validation/schema/newer_fields.h"

namespace scalegate::validation {
namespace {

constexpr Rule kInvalidHttpPort = {
    .id = "invalid-http-port",
    .severity = Severity::kDeny,
    .what = "Both or neither of `port` and `portName`, or a port outside 1 to 65535.",
    .why = "The interceptor needs exactly one port of the Service to forward to.",
    .bad = R"(kind: HTTPScaledObject
spec: {scaleTargetRef: {port: 80, portName: http}})",
    .good = R"(kind: HTTPScaledObject
spec: {scaleTargetRef: {port: null, portName: http}})",
};

constexpr Rule kHttpServiceName = {
    .id = "http-service-name",
    .severity = Severity::kWarn,
    .what = "A Service name that is not one DNS label.",
    .why = "The interceptor appends the object's own namespace, so it finds no such Service.",
    .bad = R"(kind: InterceptorRoute
spec: {target: {service: orders.shop}})",
    .good = R"(kind: InterceptorRoute
spec: {target: {service: orders}})",
};

constexpr Rule kInvalidHttpResponse = {
    .id = "invalid-http-response",
    .severity = Severity::kDeny,
    .what =
        "An empty `coldStart`, an `overflow` to a placeholder that is not there, or a response with two "
        "bodies "
        "or one above 32,768 characters. A status below 200 warns.",
    .why = "The API server refuses the object. A status below 200 is not a final reply.",
    .bad = R"(kind: InterceptorRoute
spec: {coldStart: {placeholder: {response: {body: Starting, bodyFromConfigMap: {name: pages}}}}})",
    .good = R"(kind: InterceptorRoute
spec: {coldStart: {placeholder: {response: {body: Starting}}}})",
};

constexpr Rule kHttpFallbackUnused = {
    .id = "http-fallback-unused",
    .severity = Severity::kWarn,
    .what = "A cold-start fallback that no request can reach.",
    .why =
        "A placeholder answers first, a request timeout within the readiness timeout leaves no time, and the "
        "target's own Service has no ready pod either.",
    .bad = R"(kind: InterceptorRoute
spec: {coldStart: {fallback: {service: {name: waiting-room, port: 80}}}, timeouts: {request: 10s}})",
    .good = R"(kind: InterceptorRoute
spec: {coldStart: {fallback: {service: {name: waiting-room, port: 80}}}, timeouts: {request: 10s, readiness: 5s}})",
};

constexpr size_t kMaxBodyCharacters = 32'768;
// With a fallback, the interceptor waits this long for a pod unless it is told otherwise.
constexpr std::chrono::nanoseconds kFallbackReadiness = std::chrono::seconds(30);

void CheckService(const Subject& subject, const Field& reference, const Field& name, Report& report) {
  const bool has_port = reference["port"].present();
  if (has_port == reference["portName"].present() && (has_port || !HoldsUnknownField(subject, reference))) {
    report.Add(kInvalidHttpPort, reference["port"],
               has_port ? "port and portName are mutually exclusive" : "no port is given",
               "set either port or portName");
  }
  CheckRange(kInvalidHttpPort, reference["port"], 1, UINT16_MAX, report);
  if (name.string().empty() || IsDnsLabel(name.string())) return;
  report.Add(
      kHttpServiceName, name,
      fmt::format("{} is not a Service's name, and the namespace is appended to it", Quote(name.string())),
      "write only the name of a Service in this namespace");
}

void CheckResponse(const Field& response, Report& report) {
  const Field body = response["body"];
  if (body.present() && response["bodyFromConfigMap"].present()) {
    report.Add(kInvalidHttpResponse, body, "body and bodyFromConfigMap are mutually exclusive",
               "keep one of them");
  } else if (CountCharacters(body.string()) > kMaxBodyCharacters) {
    report.Add(kInvalidHttpResponse, body,
               fmt::format("the body has more than {} characters", kMaxBodyCharacters),
               "use bodyFromConfigMap");
  }
  if (const std::optional<int64_t> status = response["statusCode"].integer(); status >= 100 && status < 200) {
    report
        .Add(kInvalidHttpResponse, response["statusCode"],
             fmt::format("{} is an informational status, not a final response", *status), "use 200 or more")
        .severity = Severity::kWarn;
  }
}

void CheckFallback(const Subject& subject, Report& report) {
  const Field& spec = subject.spec();
  const Field cold_start = spec["coldStart"];
  const Field fallback = cold_start["fallback"];
  const Field name = fallback["service"]["name"];
  if (fallback["service"].present()) CheckService(subject, fallback["service"], name, report);
  const int64_t request = ParseGoDuration(spec["timeouts"]["request"].string()).value_or(0);
  const int64_t readiness = ParseGoDuration(spec["timeouts"]["readiness"].string()).value_or(0);
  const bool holds_requests =
      cold_start["overflow"].string() == "Placeholder" && cold_start["maxPendingRequests"].present();
  if (cold_start["placeholder"].present() && !holds_requests) {
    report.Add(kHttpFallbackUnused, fallback,
               "the placeholder answers first, so the fallback is hardly ever used",
               "keep one of them, or set maxPendingRequests with overflow \"Placeholder\"");
  } else if (name.present() && name.string() == spec["target"]["service"].string()) {
    report.Add(kHttpFallbackUnused, name, "this is the target's own Service, which has no ready pod either",
               "name another Service");
  } else if (request > 0 && request <= (readiness > 0 ? readiness : kFallbackReadiness.count())) {
    report.Add(kHttpFallbackUnused, spec["timeouts"]["request"],
               fmt::format("the request times out before the fallback is tried, after {}",
                           readiness > 0 ? Quote(spec["timeouts"]["readiness"].string()) : "30s"),
               "set timeouts.readiness below it");
  }
}

void CheckColdStart(const Subject& subject, Report& report) {
  const Field cold_start = subject.spec()["coldStart"];
  const Field placeholder = cold_start["placeholder"];
  if (cold_start["fallback"].present()) CheckFallback(subject, report);
  if (cold_start["overflow"].string() == "Placeholder" && !placeholder.present()) {
    report.Add(kInvalidHttpResponse, placeholder, "overflow \"Placeholder\" has no placeholder to serve",
               "add one, or use \"Reject\"");
  } else if (cold_start.present() && !cold_start["fallback"].present() && !placeholder.present() &&
             !cold_start["maxPendingRequests"].present() && !HoldsUnknownField(subject, cold_start)) {
    report.Add(kInvalidHttpResponse, cold_start, "coldStart has nothing to do",
               "set fallback, placeholder or maxPendingRequests, or remove it");
  }
  CheckResponse(placeholder["response"], report);
}

void Check(const RuleInput& input, Report& report) {
  const Field& spec = input.subject.spec();
  const Field target = spec[input.subject.kind() == Kind::kInterceptorRoute ? "target" : "scaleTargetRef"];
  CheckService(input.subject, target, target["service"], report);
  if (input.subject.kind() != Kind::kInterceptorRoute) return;

  CheckColdStart(input.subject, report);
  for (const Field& route : spec["staticRoutes"].items()) CheckResponse(route["response"], report);
}

constexpr const Rule* kRules[] = {&kInvalidHttpPort, &kHttpServiceName, &kInvalidHttpResponse,
                                  &kHttpFallbackUnused};

}  // namespace

constexpr RuleSet kHttpBackendRules = {.title = "HTTP backends",
                                       .kinds = {Kind::kHttpScaledObject, Kind::kInterceptorRoute},
                                       .rules = kRules,
                                       .check = Check};

}  // namespace scalegate::validation
