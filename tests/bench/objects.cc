#include "tests/bench/objects.h"

#include <fmt/core.h>

#include "document/json/json.h"
#include "tests/webhook/client.h"
#include "tests/webhook/reviews.h"

namespace scalegate::bench {
namespace {

using test::Json;
using test::With;

Value AsStored(Value object, std::string_view managed_spec) {
  const Object manager{{"apiVersion", object["apiVersion"]},
                       {"fieldsType", "FieldsV1"},
                       {"fieldsV1", Object{{"f:spec", Json(managed_spec)}}},
                       {"manager", "kubectl-create"},
                       {"operation", "Update"},
                       {"time", "2026-01-01T00:00:00Z"}};
  Value& metadata = *object.FindMutable("metadata");
  metadata.Set("creationTimestamp", "2026-01-01T00:00:00Z");
  metadata.Set("generation", 1);
  metadata.Set("managedFields", Array{manager});
  metadata.Set("resourceVersion", "1000");
  metadata.Set("uid", test::kUid);
  return object;
}

}  // namespace

Value StoredDeployment(std::string_view ns, std::string_view name) {
  Value container =
      Json(R"({"name": "app", "image": "registry.example.com/app:1.0", "imagePullPolicy": "IfNotPresent",
    "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}},
    "terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File"})");
  Value& env = container.Set("env", {});
  for (int index = 0; index < 8; ++index) {
    env.Append(Object{{"name", fmt::format("SETTING_{}", index)}, {"value", "some value"}});
  }
  Value deployment = Json(R"({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {},
    "spec": {"progressDeadlineSeconds": 600, "replicas": 1, "revisionHistoryLimit": 10,
      "strategy": {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": "25%", "maxUnavailable": "25%"}},
      "template": {"spec": {"dnsPolicy": "ClusterFirst", "restartPolicy": "Always", "securityContext": {},
                            "schedulerName": "default-scheduler", "terminationGracePeriodSeconds": 30}}},
    "status": {"availableReplicas": 1, "observedGeneration": 1, "readyReplicas": 1, "replicas": 1}})");
  for (const char* path :
       {"metadata.name", "spec.selector.matchLabels.app", "spec.template.metadata.labels.app"}) {
    deployment = With(deployment, path, name);
  }
  deployment =
      With(With(deployment, "metadata.namespace", ns), "spec.template.spec.containers", Array{container});
  return AsStored(deployment,
                  R"({"f:replicas": {}, "f:selector": {}, "f:template": {"f:spec": {"f:containers": {}}}})");
}

Value StoredScaledObject(std::string_view ns, std::string_view name) {
  return AsStored(test::ScaledObject(ns, name), R"({".": {}, "f:maxReplicaCount": {}, "f:minReplicaCount": {},
    "f:scaleTargetRef": {".": {}, "f:name": {}}, "f:triggers": {}})");
}

Value Policy(size_t index) {
  constexpr std::string_view kExpressions[] = {
      ("!('nvidia.com/gpu.product' in workload.nodeSelector) || scaling.max <= 4 || "
       "!workload.nodeSelector['nvidia.com/gpu.product'].lowerAscii().matches('^.*a100.*$')"),
      "scaling.triggerTypes.all(type, type in ['kafka', 'cron', 'cpu', 'http'])",
      "workload == null || workload.containers.all(c, c.image.startsWith('registry.example.com/'))",
      "object.metadata.name.matches('^[a-z][-a-z0-9]*$')",
      "scaling.max <= 50 * scaling.min || request.userInfo.username == 'admin'",
  };
  const Object validation{{"name", "check"},
                          {"expression", kExpressions[index % std::size(kExpressions)]},
                          {"message", "not so"}};
  return Object{{"apiVersion", "scalegate.dev/v1alpha1"},
                {"kind", "ScalingPolicy"},
                {"metadata", Object{{"name", fmt::format("policy-{}", index)}, {"resourceVersion", "1000"}}},
                {"spec", Object{{"action", "Deny"}, {"validations", Array{validation}}}}};
}

Value NamespacePolicy(size_t index) {
  return With(Policy(index), "spec.namespaceSelector.matchLabels",
              Object{{"kubernetes.io/metadata.name", fmt::format("team-{}", index)}});
}

std::string ValidateChangedScaledObject() {
  const Value old_object = StoredScaledObject("team-0", "app-0");
  const Value kafka = With(old_object["spec"]["triggers"].At(0), "metadata.lagThreshold", "30");
  const Value cpu = Json(R"({"metadata": {"value": "70"}, "metricType": "Utilization", "type": "cpu"})");
  const Value object = With(With(old_object, "spec.maxReplicaCount", 21), "spec.triggers", Array{kafka, cpu});
  return test::Post("/validate?timeout=5s", ToJson(test::Review(object, old_object)));
}

std::string ValidateTriggers(size_t count) {
  const Value old_object = StoredScaledObject("team-0", "app-0");
  const Value object = With(old_object, "spec.triggers", Array(count, old_object["spec"]["triggers"].At(0)));
  return test::Post("/validate?timeout=5s",
                    ToJson(test::Review(With(object, "spec.maxReplicaCount", 21), old_object)));
}

std::string ImpactOfUnscaledDeployment() {
  const Value old_object = StoredDeployment("team-0", "unscaled");
  const Value container =
      With(old_object["spec"]["template"]["spec"]["containers"].At(0), "resources.requests.cpu", "2");
  const Value object = With(old_object, "spec.template.spec.containers", Array{container});
  return test::Post("/impact?timeout=1s", ToJson(test::Review(object, old_object)));
}

std::string MutateNewFunction() {
  const Value function =
      AsStored(test::Function("team-0", "new"), R"({".": {}, "f:deployer": {}, "f:invoke": {},
    "f:run": {".": {}, "f:envs": {}}, "f:runtime": {}})");
  return test::Post("/mutate?timeout=5s", ToJson(test::Review(function)));
}

}  // namespace scalegate::bench
