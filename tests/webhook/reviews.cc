#include "tests/webhook/reviews.h"

#include "base/text.h"
#include "document/json/json.h"
#include "resources/kinds.h"

namespace scalegate::test {
namespace {

Value Named(std::string_view json, std::string_view ns, std::string_view name) {
  return With(With(Json(json), "metadata.name", name), "metadata.namespace", ns);
}

}  // namespace

Value Json(std::string_view text) { return *ParseJson(std::string(text)); }

Value ScaledObject(std::string_view ns, std::string_view name) {
  constexpr std::string_view kJson =
      R"({"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObject", "metadata": {},
    "spec": {"maxReplicaCount": 20, "minReplicaCount": 1, "scaleTargetRef": {}, "triggers": [{
      "metadata": {"bootstrapServers": "kafka.example.com:9092", "consumerGroup": "orders", "lagThreshold": "25",
                   "topic": "orders"},
      "type": "kafka"}]}})";
  return With(Named(kJson, ns, name), "spec.scaleTargetRef.name", name);
}

Value Function(std::string_view ns, std::string_view name) {
  constexpr std::string_view kJson =
      R"({"apiVersion": "scalegate.dev/v1alpha1", "kind": "Function", "metadata": {},
    "spec": {"deployer": "keda", "invoke": "cloudevent", "runtime": "go",
             "run": {"envs": [{"name": "LOG_LEVEL", "value": "info"}, {"name": "REGION", "value": "eu-west-1"}]}}})";
  return Named(kJson, ns, name);
}

Value Review(const Value& object, const Value& old_object) {
  const std::string_view api_version = object["apiVersion"].string();
  const Object group_version{{"group", GroupOf(api_version)},
                             {"version", api_version.substr(api_version.find('/') + 1)}};
  const Value kind = With(group_version, "kind", object["kind"]);
  const Value resource = With(group_version, "resource", Lower(object["kind"].string()) + "s");
  const bool is_create = old_object.is_null();
  const Object request{
      {"uid", kUid},
      {"kind", kind},
      {"resource", resource},
      {"requestKind", kind},
      {"requestResource", resource},
      {"name", object["metadata"]["name"]},
      {"namespace", object["metadata"]["namespace"]},
      {"operation", is_create ? "CREATE" : "UPDATE"},
      {"userInfo", Object{{"username", "dev"}, {"groups", Array{"team", "system:authenticated"}}}},
      {"object", object},
      {"oldObject", old_object},
      {"dryRun", false},
      {"options",
       Object{{"kind", is_create ? "CreateOptions" : "UpdateOptions"}, {"apiVersion", "meta.k8s.io/v1"}}}};
  return Object{{"kind", "AdmissionReview"}, {"apiVersion", "admission.k8s.io/v1"}, {"request", request}};
}

Value With(Value root, std::string_view path, Value value) {
  Value* place = &root;
  for (const std::string_view key : Split(path, '.')) {
    Value* member = place->FindMutable(key);
    place = member != nullptr ? member : &place->Set(key, {});
  }
  *place = std::move(value);
  return root;
}

}  // namespace scalegate::test
