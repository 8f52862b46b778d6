#include "resources/function/scaler_objects.h"

#include <fmt/core.h>

#include "base/names.h"
#include "document/repeated_keys.h"
#include "resources/function/function.h"

namespace scalegate {
namespace {

// What func's keda deployer assumes.
constexpr int64_t kPollingInterval = 30;
constexpr int64_t kCooldownPeriod = 300;
constexpr int64_t kRequestRate = 100;
constexpr int64_t kLagThreshold = 10;
constexpr int kServicePort = 80;
constexpr std::string_view kContainer = "user-container";
constexpr std::string_view kInterceptor = "keda-add-ons-http-interceptor-proxy";

Value NewObject(std::string_view api_version, std::string_view kind, const Subject& function,
                std::string_view suffix) {
  const ObjectKey& key = function.key();
  Value metadata = Object{{"name", key.name + std::string(suffix)}, {"namespace", key.ns}};
  // A policy that selects or checks the Function by its labels must find them on its scaler too.
  const Value& labels = function.object()["metadata"]["labels"];
  if (!labels.members().empty()) metadata.Set("labels", labels);
  return Object{{"apiVersion", api_version}, {"kind", kind}, {"metadata", std::move(metadata)}};
}

Value NewObject(Kind kind, const Subject& function, std::string_view suffix) {
  return NewObject(Info(kind).api_version, Info(kind).name, function, suffix);
}

Value WorkloadReference(const Subject& function) {
  return Object{{"apiVersion", "apps/v1"}, {"kind", "Deployment"}, {"name", function.key().name}};
}

Value CommonLabels(const Subject& function) {
  const Value& spec = function.spec().value();
  Object labels;
  // Leaves out what the API server would refuse, such as a reference to the shell of whoever runs func.
  const auto add = [&](std::string_view key, std::string_view value) {
    if (IsLabelValue(value)) labels.push_back({std::string(key), value});
  };
  for (const Value& label : spec["deploy"]["labels"].items())
    add(label["key"].string(), label["value"].string());
  for (const Member& label : function.object()["metadata"]["labels"].members())
    add(label.key, label.value.string());
  add("boson.dev/function", "true");
  add("function.knative.dev/name", function.key().name);
  add("function.knative.dev/runtime", spec["runtime"].string());
  if (!spec["domain"].string().empty()) add("func.domain", spec["domain"].string());
  DropRepeatedKeys(labels);
  return labels;
}

Value Bridge(const Subject& function, std::string_view interceptor_namespace) {
  Value service = NewObject("v1", "Service", function, kBridgeSuffix);
  service.Set("spec", Object{{"type", "ExternalName"},
                             {"externalName",
                              fmt::format("{}.{}.svc.cluster.local", kInterceptor, interceptor_namespace)}});
  return service;
}

Value HttpScaledObject(const Subject& subject, const Function& function) {
  Value object = NewObject(Kind::kHttpScaledObject, subject, "");
  Value& metadata = *object.FindMutable("metadata");
  metadata.Set("labels", CommonLabels(subject));
  metadata.Set("annotations", subject.spec()["deploy"]["annotations"].value())
      .Set("function.knative.dev/deployer", "keda");

  const std::string bridge = subject.key().name + std::string(kBridgeSuffix);
  Value target = WorkloadReference(subject);
  target.Set("service", subject.key().name);
  target.Set("port", kServicePort);
  const Bounds bounds = subject.bounds().value();
  const int64_t rate = function.keda()["triggers"].At(0)["targetValue"].integer().value_or(kRequestRate);
  object.Set(
      "spec",
      Object{
          {"hosts", Array{fmt::format("{}.{}.svc", bridge, subject.key().ns), bridge}},
          {"scaleTargetRef", std::move(target)},
          {"replicas", Object{{"min", bounds.min}, {"max", bounds.max}}},
          {"scaledownPeriod", function.keda()["cooldownPeriod"].integer().value_or(kCooldownPeriod)},
          {"scalingMetric",
           Object{{"requestRate", Object{{"targetValue", rate}, {"window", "1m"}, {"granularity", "1s"}}}}}});
  return object;
}

// An empty mechanism means PLAIN, which KEDA calls plaintext.
std::string_view KedaMechanism(std::string_view mechanism) {
  if (mechanism == "SCRAM-SHA-256") return "scram_sha256";
  return mechanism == "SCRAM-SHA-512" ? "scram_sha512" : "plaintext";
}

Value KafkaMetadata(const Function& function) {
  const Value& kafka = function.kafka().value();
  const Field field = function.FindTrigger("kafka").value();
  const Value& trigger = field.value();
  Value metadata =
      Object{{"bootstrapServers", kafka["brokers"]},
             {"consumerGroup", kafka["consumerGroup"]},
             {"topic", kafka["topic"]},
             {"lagThreshold", std::to_string(trigger["lagThreshold"].integer().value_or(kLagThreshold))}};
  if (const std::optional<int64_t> activation = trigger["activationLagThreshold"].integer()) {
    metadata.Set("activationLagThreshold", std::to_string(*activation));
  }
  // The protocol decides, not the `tls` block: without one, the system's trust store is used.
  if (function.KafkaUsesTls()) {
    metadata.Set("tls", "enable");
    if (function.kafka()["tls"]["skipVerify"].is_true()) metadata.Set("unsafeSsl", "true");
  }
  if (function.KafkaUsesSasl()) metadata.Set("sasl", KedaMechanism(kafka["sasl"]["mechanism"].string()));
  return metadata;
}

Value KafkaScaledObject(const Subject& subject, const Function& function) {
  Value trigger = Object{{"type", "kafka"}, {"metadata", KafkaMetadata(function)}};
  if (function.KafkaNeedsAuthentication()) {
    trigger.Set("authenticationRef", Object{{"name", subject.key().name + std::string(kKafkaAuthSuffix)}});
  }
  const Bounds bounds = subject.bounds().value();
  Value object = NewObject(Kind::kScaledObject, subject, kKafkaScalerSuffix);
  Value& spec = object.Set(
      "spec",
      Object{{"scaleTargetRef", WorkloadReference(subject)},
             {"minReplicaCount", bounds.min},
             {"maxReplicaCount", bounds.max},
             {"pollingInterval", function.keda()["pollingInterval"].integer().value_or(kPollingInterval)},
             {"cooldownPeriod", function.keda()["cooldownPeriod"].integer().value_or(kCooldownPeriod)}});
  spec.Set("triggers", Array()).Append(std::move(trigger));
  return object;
}

Value KafkaAuthentication(const Subject& subject, const Function& function) {
  Array from_secrets;
  Array from_env;
  const auto add_secret = [&](std::string_view parameter, std::string_view name, std::string_view key) {
    from_secrets.emplace_back(Object{{"parameter", parameter}, {"name", name}, {"key", key}});
  };
  // Anything but a Secret's key is read from the function's environment, so no literal is copied.
  const auto add_credential = [&](std::string_view parameter, const char* field, std::string_view variable) {
    const std::optional<Reference> reference = ParseReference(function.kafka()["sasl"][field].string());
    if (reference && reference->kind == "secret")
      return add_secret(parameter, reference->name, reference->key);
    from_env.emplace_back(
        Object{{"parameter", parameter}, {"name", variable}, {"containerName", kContainer}});
  };
  const auto add_file = [&](std::string_view parameter, const char* field) {
    const std::optional<SecretKey> mounted =
        function.FindMountedSecret(function.kafka()["tls"][field].string());
    if (mounted) add_secret(parameter, mounted->secret, mounted->key);
  };
  if (function.KafkaUsesSasl()) {
    add_credential("username", "user", "KAFKA_SASL_USER");
    add_credential("password", "password", "KAFKA_SASL_PASSWORD");
  }
  add_file("ca", "caCert");
  add_file("cert", "clientCert");
  add_file("key", "clientKey");

  Value object = NewObject(Kind::kTriggerAuthentication, subject, kKafkaAuthSuffix);
  Value& spec = object.Set("spec", Object());
  if (!from_secrets.empty()) spec.Set("secretTargetRef", std::move(from_secrets));
  if (!from_env.empty()) spec.Set("env", std::move(from_env));
  return object;
}

}  // namespace

std::vector<Value> ScalerObjects(const Subject& function, std::string_view interceptor_namespace) {
  const Function view(function.spec());
  std::vector<Value> objects;
  if (view.ScalesOnKafka()) {
    if (view.KafkaNeedsAuthentication()) objects.push_back(KafkaAuthentication(function, view));
    objects.push_back(KafkaScaledObject(function, view));
  } else if (view.ScalesOnHttp()) {
    objects.push_back(Bridge(function, interceptor_namespace));
    objects.push_back(HttpScaledObject(function, view));
  }
  return objects;
}

}  // namespace scalegate
