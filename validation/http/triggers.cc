#include <fmt/core.h>

#include "base/names.h"
#include "base/wording.h"
#include "validation/http/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kRouteNotFound = {
    .id = "route-not-found",
    .severity = Severity::kWarn,
    .what = "A trigger whose `interceptorRoute` does not exist, or that also sets `httpScaledObject`.",
    .why =
        "There is no metric until the route exists in the ScaledObject's namespace. With both keys, the old "
        "one is ignored.",
    .bad = R"(kind: InterceptorRoute
---
kind: ScaledObject
spec:
  triggers: [{type: external-push, metadata: {scalerAddress: "scaler.keda:9090", interceptorRoute: order}}])",
    .good = R"(kind: InterceptorRoute
---
kind: ScaledObject
spec:
  triggers: [{type: external-push, metadata: {scalerAddress: "scaler.keda:9090", interceptorRoute: orders}}])",
};

void CheckTrigger(const RuleInput& input, const Field& metadata, Report& report) {
  const Field name = metadata["interceptorRoute"];
  const std::string& ns = input.subject.key().ns;
  if (!IsDnsSubdomain(name.string()) || input.cluster.FindInterceptorRoute(ns, name.string()).absent) {
    report
        .Add(kRouteNotFound, name,
             fmt::format("there is no InterceptorRoute {} in this namespace, so the trigger has no metric",
                         Quote(name.string())),
             "create it, or correct the name")
        .basis = Basis::kCluster;
  }
  if (const Field old = metadata["httpScaledObject"]; old.present()) {
    report.Add(kRouteNotFound, old, "this is ignored when interceptorRoute is set", "remove it").part =
        Part::kKey;
  }
}

void Check(const RuleInput& input, Report& report) {
  const Field triggers = input.subject.triggers();
  for (size_t index = 0; index < triggers.value().items().size(); ++index) {
    const Value& trigger = triggers.value().At(index);
    const bool is_external =
        trigger["type"].string() == "external-push" || trigger["type"].string() == "external";
    if (is_external && trigger["metadata"]["interceptorRoute"].is_string())
      CheckTrigger(input, triggers.At(index)["metadata"], report);
  }
}

constexpr const Rule* kRules[] = {&kRouteNotFound};

}  // namespace

constexpr RuleSet kHttpTriggerRules = {
    .title = "Triggers on a route", .kinds = {Kind::kScaledObject}, .rules = kRules, .check = Check};

}  // namespace scalegate::validation
