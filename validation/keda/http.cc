#include "validation/checks.h"
#include "validation/keda/rules.h"

namespace scalegate {
namespace {

constexpr Rule kInvalidHttpMetric = {
    "invalid-http-metric",
    Severity::kDeny,
    "Both of an HTTPScaledObject's scaling metrics, or a negative target.",
    "The add-on makes no ScaledObject when both are set, and an HPA refuses a negative target.",
    "kind: HTTPScaledObject\nspec: {scalingMetric: {concurrency: {targetValue: 50}, requestRate: "
    "{targetValue: 100}}}",
    "kind: HTTPScaledObject\nspec: {scalingMetric: {requestRate: {targetValue: 100}}}"};

constexpr Rule kInvalidHttpPort = {
    "invalid-http-port",
    Severity::kDeny,
    "Both or neither of `port` and `portName`, or a port outside 1 to 65535.",
    "The interceptor needs exactly one port of the Service to forward to.",
    "kind: HTTPScaledObject\nspec: {scaleTargetRef: {port: 80, portName: http}}",
    "kind: HTTPScaledObject\nspec: {scaleTargetRef: {port: null, portName: http}}"};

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
}

constexpr const Rule* kRules[] = {&kInvalidHttpMetric, &kInvalidHttpPort};

}  // namespace

constinit const RuleSet kHttpRules = {"HTTPScaledObject", {Kind::kHttpScaledObject}, kRules, CheckHttp};

}  // namespace scalegate
