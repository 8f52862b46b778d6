#include "base/duration.h"
#include "validation/checks.h"
#include "validation/keda/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kInvalidHttpMetric = {
    .id = "invalid-http-metric",
    .severity = Severity::kDeny,
    .what = "Both of an HTTPScaledObject's scaling metrics, or a negative target.",
    .why = "The add-on makes no ScaledObject when both are set, and an HPA refuses a negative target.",
    .bad = R"(kind: HTTPScaledObject
spec: {scalingMetric: {concurrency: {targetValue: 50}, requestRate: {targetValue: 100}}})",
    .good = "kind: HTTPScaledObject\nspec: {scalingMetric: {requestRate: {targetValue: 100}}}",
};

constexpr Rule kInvalidHttpPort = {
    .id = "invalid-http-port",
    .severity = Severity::kDeny,
    .what = "Both or neither of `port` and `portName`, or a port outside 1 to 65535.",
    .why = "The interceptor needs exactly one port of the Service to forward to.",
    .bad = "kind: HTTPScaledObject\nspec: {scaleTargetRef: {port: 80, portName: http}}",
    .good = "kind: HTTPScaledObject\nspec: {scaleTargetRef: {port: null, portName: http}}",
};

constexpr Rule kInvalidHttpDuration = {
    .id = "invalid-http-duration",
    .severity = Severity::kDeny,
    .what = "A window, granularity or timeout of an HTTPScaledObject that is not a Go duration.",
    .why = "The CRD takes any string, but the add-on cannot decode the object, nor a list that holds it.",
    .bad = "kind: HTTPScaledObject\nspec: {scalingMetric: {requestRate: {window: 1min}}}",
    .good = "kind: HTTPScaledObject\nspec: {scalingMetric: {requestRate: {window: 1m}}}",
};

void CheckDurations(const Field& spec, Report& report) {
  for (const char* path : {"scalingMetric.requestRate.window", "scalingMetric.requestRate.granularity",
                           "timeouts.conditionWait", "timeouts.responseHeader"}) {
    const Field field = spec.Walk(path);
    if (!field.value().is_string() || ParseGoDuration(field.string())) continue;
    ReportValue(kInvalidHttpDuration, field, "is not a duration that the add-on can read",
                "write it like \"30s\" or \"1m30s\"", report);
  }
}

void CheckHttp(const RuleInput& input, Report& report) {
  const Field metric = input.subject.spec()["scalingMetric"];
  if (metric["concurrency"].present() && metric["requestRate"].present()) {
    report.Add(kInvalidHttpMetric, metric, "concurrency and requestRate exclude each other",
               "keep one of them");
  }
  for (const char* key : {"concurrency", "requestRate"}) {
    // The add-on's own types drop a zero, and the default applies.
    if (metric[key]["targetValue"].integer() != 0) {
      CheckRange(kInvalidHttpMetric, metric[key]["targetValue"], 1, INT64_MAX, report);
    }
  }

  const Field reference = input.subject.spec()["scaleTargetRef"];
  const bool has_port = reference["port"].present();
  if (has_port == reference["portName"].present()) {
    report.Add(kInvalidHttpPort, reference["port"],
               has_port ? "port and portName exclude each other" : "no port is given",
               "set either port or portName");
  }
  CheckRange(kInvalidHttpPort, reference["port"], 1, UINT16_MAX, report);
  CheckDurations(input.subject.spec(), report);
}

constexpr const Rule* kRules[] = {&kInvalidHttpMetric, &kInvalidHttpPort, &kInvalidHttpDuration};

}  // namespace

constexpr RuleSet kHttpRules = {
    .title = "HTTPScaledObject", .kinds = {Kind::kHttpScaledObject}, .rules = kRules, .check = CheckHttp};

}  // namespace scalegate::validation
