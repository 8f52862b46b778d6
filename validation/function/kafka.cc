#include <algorithm>

#include <fmt/core.h>

#include "base/duration.h"
#include "base/names.h"
#include "base/text.h"
#include "base/wording.h"
#include "resources/function/function.h"
#include "validation/checks.h"
#include "validation/function/rules.h"
#include "validation/triggers/addresses.h"
#include "validation/triggers/grammars/address.h"
#include "validation/triggers/literal_password.h"

namespace scalegate::validation {
namespace {

constexpr Rule kKafkaIncomplete = {
    .id = "kafka-incomplete",
    .severity = Severity::kDeny,
    .what = "A kafka trigger without `run.kafka`, or a `run.kafka` without brokers, topic or consumer group.",
    .why = "The function would have nothing to consume, and KEDA no lag to measure.",
    .bad = R"(kind: Function
spec: {scale: {keda: {triggers: [{type: kafka}]}}})",
    .good = R"(kind: Function
spec:
  scale: {keda: {triggers: [{type: kafka}]}}
  run:
    kafka:
      brokers: kafka.data.svc:9092
      topic: orders
      consumerGroup: orders)",
};

constexpr Rule kKafkaHandler = {
    .id = "kafka-handler",
    .severity = Severity::kDeny,
    .what = "`run.kafka` in a function that cannot receive its messages.",
    .why =
        "They arrive as CloudEvents, so `invoke` must be cloudevent. Only newer versions of func take a "
        "runtime other than go, so that only warns.",
    .bad = R"(kind: Function
spec:
  scale: {keda: {triggers: [{type: kafka}]}}
  run:
    kafka:
      brokers: kafka.data.svc:9092
      topic: orders
      consumerGroup: orders
  invoke: http)",
    .good = R"(kind: Function
spec:
  scale: {keda: {triggers: [{type: kafka}]}}
  run:
    kafka:
      brokers: kafka.data.svc:9092
      topic: orders
      consumerGroup: orders
  invoke: cloudevent)",
};

constexpr Rule kConsumerScaledByHttp = {
    .id = "consumer-scaled-by-http",
    .severity = Severity::kDeny,
    .what = "`run.kafka` in a function that scales on HTTP requests.",
    .why =
        "Lag adds no replicas, which warns. At a minimum of 0 no request arrives to start the consumer, "
        "which is denied.",
    .bad = R"(kind: Function
spec:
  scale: {min: 0}
  run: {kafka: {brokers: "kafka.data.svc:9092", topic: orders, consumerGroup: orders}})",
    .good = R"(kind: Function
spec:
  scale: {keda: {triggers: [{type: kafka}]}}
  run:
    kafka:
      brokers: kafka.data.svc:9092
      topic: orders
      consumerGroup: orders)",
};

constexpr Rule kKafkaSecurity = {
    .id = "kafka-security",
    .severity = Severity::kDeny,
    .what = "A securityProtocol, `tls` block and `sasl` block that do not fit together.",
    .why =
        "The protocol decides which blocks are used. SASL needs a user and a password, and a client "
        "certificate its key. SSL without a `tls` block is fine: it trusts the system's certificates. The "
        "`tls` block takes paths, not the files' content.",
    .bad = R"(kind: Function
spec:
  scale: {keda: {triggers: [{type: kafka}]}}
  run:
    kafka:
      brokers: kafka.data.svc:9092
      topic: orders
      consumerGroup: orders
      securityProtocol: SASL_SSL)",
    .good = R"(kind: Function
spec:
  scale: {keda: {triggers: [{type: kafka}]}}
  run:
    kafka:
      brokers: kafka.data.svc:9092
      topic: orders
      consumerGroup: orders
      securityProtocol: SSL)",
};

constexpr Rule kTlsFileNotInSecret = {
    .id = "tls-file-not-in-secret",
    .severity = Severity::kDeny,
    .what = "A TLS path, under a kafka trigger, that no Secret volume holds.",
    .why =
        "KEDA needs the file too and can read it only from a Secret, which must be mounted at the file's own "
        "folder.",
    .bad = R"(kind: Function
spec:
  scale: {keda: {triggers: [{type: kafka}]}}
  run:
    kafka:
      brokers: kafka.data.svc:9092
      topic: orders
      consumerGroup: orders
      securityProtocol: SSL
      tls: {caCert: /etc/kafka/ca.crt}
    volumes: [{configMap: kafka-ca, path: /etc/kafka}])",
    .good = R"(kind: Function
spec:
  scale: {keda: {triggers: [{type: kafka}]}}
  run:
    kafka:
      brokers: kafka.data.svc:9092
      topic: orders
      consumerGroup: orders
      securityProtocol: SSL
      tls: {caCert: /etc/kafka/ca.crt}
    volumes: [{secret: kafka-ca, path: /etc/kafka}])",
};

constexpr Rule kInvalidDelivery = {
    .id = "invalid-delivery",
    .severity = Severity::kDeny,
    .what = "A `delivery` block with a bad retry count, policy or duration.",
    .why = "func refuses it. The delay, 100ms by default, must not exceed the maximum delay, 30s by default.",
    .bad = R"(kind: Function
spec:
  scale: {keda: {triggers: [{type: kafka}]}}
  run:
    kafka:
      brokers: kafka.data.svc:9092
      topic: orders
      consumerGroup: orders
      delivery: {backoffDelay: 1m})",
    .good = R"(kind: Function
spec:
  scale: {keda: {triggers: [{type: kafka}]}}
  run:
    kafka:
      brokers: kafka.data.svc:9092
      topic: orders
      consumerGroup: orders
      delivery: {backoffDelay: 1m, backoffMaxDelay: 5m})",
};

void CheckHandler(const Field& spec, Report& report) {
  const Field invoke = spec["invoke"];
  if (invoke.string() != "cloudevent") {
    report.Add(kKafkaHandler, invoke,
               fmt::format("Kafka messages arrive as CloudEvents, but the function takes {}",
                           invoke.string().empty() ? "http by default" : Quote(invoke.string())),
               "set it to \"cloudevent\"");
  }
  const Field runtime = spec["runtime"];
  constexpr std::string_view kGo[] = {"go"};
  if (NearestMatch(runtime.string(), kGo)) {
    ReportValue(kKafkaHandler, runtime, "is not a runtime", "did you mean \"go\"?", report).severity =
        Severity::kWarn;
  } else if (!runtime.string().empty() && runtime.string() != "go") {
    report
        .Add(kKafkaHandler, runtime,
             fmt::format("{} functions consume Kafka only in versions of func that run a Kafka sidecar",
                         Quote(runtime.string())),
             "check your version, or use \"go\"")
        .severity = Severity::kWarn;
  }
}

void CheckScaling(const Function& function, Report& report) {
  const bool on_knative = function.deployer() == Deployer::kKnative;
  if (!on_knative && (!function.ScalesOnHttp() || function.ScalesOnKafka())) return;
  const std::string fix = on_knative ? "use deployer keda with a kafka trigger" : "use a kafka trigger";
  if (const Field min = function.scale()["min"]; min.integer() == 0) {
    report.Add(kConsumerScaledByHttp, min,
               "at 0 replicas only an HTTP request would start the Kafka consumer",
               fix + ", or set this to 1 or more");
  } else {
    report
        .Add(kConsumerScaledByHttp, on_knative ? function.kafka() : function.keda()["triggers"],
             "the function consumes Kafka but scales on HTTP requests, so lag adds no replicas", fix)
        .severity = Severity::kWarn;
  }
}

// Whether it is surely the content of a certificate or key: PEM, base64 of PEM, or too long for a path.
bool IsFileContent(std::string_view text) {
  constexpr size_t kMaxPathLength = 4095;
  return text.find("-----") != std::string_view::npos || text.starts_with("LS0tLS1") ||
         Trim(text).find('\n') != std::string_view::npos || text.size() > kMaxPathLength;
}

// Errs towards no, since what is not a path may be a key in some other encoding.
bool IsSafeToQuote(std::string_view path) {
  constexpr size_t kMaxQuotedPath = 100;
  const auto is_plain = [](char c) {
    return IsAlphanumeric(c) || c == '/' || c == '.' || c == '-' || c == '_';
  };
  return path.starts_with('/') && path.size() <= kMaxQuotedPath && std::ranges::all_of(path, is_plain);
}

void CheckTlsPath(const RuleInput& input, const Function& function, const Field& path, Report& report) {
  const std::string_view volumes = NameOfPlace(input, "spec.run.volumes");
  if (IsFileContent(path.string())) {
    report
        .Add(kKafkaSecurity, path, "this is the content of a file, not its path",
             fmt::format("put it in a Secret, mount that in {}, and give the file's path", volumes))
        .secrecy = Secrecy::kSecret;
  } else if (function.ScalesOnKafka() && !function.FindMountedSecret(path.string())) {
    const bool is_safe = IsSafeToQuote(path.string());
    const std::string folder = is_safe ? "path " + Quote(CleanPath(std::string(path.string()) + "/.."))
                                       : "the file's folder as its path";
    report
        .Add(kTlsFileNotInSecret, path,
             fmt::format("KEDA can read {} only from a Secret, and none is mounted at its folder",
                         is_safe ? Quote(path.string()) : "this file"),
             fmt::format("add a secret volume with {} to {}", folder, volumes))
        .secrecy = is_safe ? Secrecy::kPublic : Secrecy::kSecret;
  }
}

// KEDA connects to them too, and unlike the function does not look for a bare name in this namespace.
void CheckBrokers(const Field& brokers, std::string_view ns, Report& report) {
  if (Trim(brokers.string()).empty()) return;
  std::optional<Flaw> flaw;
  for (const std::string_view broker : Split(brokers.string(), ',')) {
    flaw = triggers::DiagnoseAddress(Trim(broker), triggers::AddressForm::kHostPort);
    if (!flaw) return triggers::CheckServiceNames(brokers, brokers.string(), ns, report);
  }
  report.Add(triggers::kTriggerAddress, brokers, "a broker " + flaw->why, flaw->fix);
}

void CheckTls(const RuleInput& input, const Function& function, Report& report) {
  const Field tls = function.kafka()["tls"];
  const bool has_cert = !tls["clientCert"].string().empty();
  if (has_cert == tls["clientKey"].string().empty()) {
    report.Add(kKafkaSecurity, tls[has_cert ? "clientKey" : "clientCert"],
               "clientCert and clientKey must be set together", "set both, or neither");
  }
  for (const Field& path : function.KafkaTlsPaths()) CheckTlsPath(input, function, path, report);
}

// The value is never quoted: a malformed reference may be a password that starts with braces.
void CheckCredential(const Field& field, Report& report) {
  const std::string_view text = field.string();
  const std::string fix = fmt::format("write \"{{{{ secret:NAME:{} }}}}\"", field.key());
  if (text.empty()) {
    report.Add(kKafkaSecurity, field, "SASL needs a user and a password", fix);
  } else if (LooksLikeReference(text)) {
    const std::optional<Reference> reference = ParseReference(text);
    if (!reference || reference->key.empty() || !reference->IsToSecretOrConfigMap()) {
      report.Add(kMalformedReference, field,
                 "this starts like a reference but names no key of a secret or configMap", fix);
    } else if (!IsDnsSubdomain(reference->name)) {
      report.Add(kMalformedReference, field,
                 fmt::format("no {} can have the name given here", reference->kind),
                 "use lower-case letters, digits and inner hyphens");
    }
  } else if (field.key() == "password") {
    report
        .Add(triggers::kLiteralPassword, field, "anyone who can read the Function can read this password",
             fix)
        .secrecy = Secrecy::kSecret;
  }
}

void CheckSecurity(const RuleInput& input, const Function& function, Report& report) {
  const Field protocol = function.kafka()["securityProtocol"];
  const Field tls = function.kafka()["tls"];
  const Field sasl = function.kafka()["sasl"];
  if (CheckChoice(kKafkaSecurity, protocol, "a Kafka security protocol",
                  {"PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"}, report)) {
    const std::string_view name = protocol.string().empty() ? "PLAINTEXT (the default)" : protocol.string();
    const auto mismatch = [&](const Field& block, std::string_view fault, std::string fix) {
      report.Add(kKafkaSecurity, block, fmt::format("securityProtocol {} {}", name, fault), std::move(fix))
          .RestsOn(name);
    };
    if (tls.present() && !function.KafkaUsesTls()) {
      mismatch(tls, "does not use TLS",
               fmt::format("remove this block, or use {}", sasl.present() ? "SASL_SSL" : "SSL"));
    }
    if (sasl.present() && !function.KafkaUsesSasl()) {
      mismatch(sasl, "does not use SASL", "remove this block, or use SASL_SSL or SASL_PLAINTEXT");
    } else if (!sasl.present() && function.KafkaUsesSasl()) {
      mismatch(sasl, "needs credentials", "add this block, with user and password");
    }
  }
  if (tls.present()) CheckTls(input, function, report);
  if (sasl.present()) {
    CheckChoice(kKafkaSecurity, sasl["mechanism"], "a SASL mechanism that func knows",
                {"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"}, report);
    CheckCredential(sasl["user"], report);
    CheckCredential(sasl["password"], report);
  }
}

// Returns the duration in nanoseconds, or nothing if it is invalid.
std::optional<int64_t> CheckDuration(const Field& field, std::string_view fallback, Report& report) {
  const std::optional<int64_t> nanos = ParseGoDuration(field.string().empty() ? fallback : field.string());
  if (nanos >= 0) return nanos;
  ReportValue(kInvalidDelivery, field, "is not a duration of 0 or more",
              fmt::format("write it like \"{}\"", fallback), report);
  return std::nullopt;
}

void CheckDelivery(const Field& delivery, Report& report) {
  CheckRange(kInvalidDelivery, delivery["retry"], 0, INT64_MAX - 1, report);
  CheckChoice(kInvalidDelivery, delivery["backoffPolicy"], "a backoff policy", {"exponential", "linear"},
              report);
  CheckDuration(delivery["timeout"], "30s", report);
  const std::optional<int64_t> delay = CheckDuration(delivery["backoffDelay"], "100ms", report);
  const std::optional<int64_t> max_delay = CheckDuration(delivery["backoffMaxDelay"], "30s", report);
  if (delay && max_delay && *max_delay < *delay) {
    report.Add(kInvalidDelivery, delivery["backoffMaxDelay"], "the maximum delay is below backoffDelay",
               "raise it; the defaults are 30s and 100ms");
  }
}

void CheckKafka(const RuleInput& input, Report& report) {
  const Function function(input.subject.spec());
  const Field kafka = function.kafka();
  if (!kafka.present()) {
    if (function.ScalesOnKafka()) {
      report.Add(kKafkaIncomplete, kafka, "the kafka trigger has no topic to measure",
                 "add this block, with brokers, topic and consumerGroup");
    }
    return;
  }
  for (const char* key : {"brokers", "topic", "consumerGroup"}) {
    if (!Trim(kafka[key].string()).empty()) continue;
    report.Add(kKafkaIncomplete, kafka[key], fmt::format("run.kafka.{} is required", key), "set it");
  }
  if (function.ScalesOnKafka()) CheckBrokers(kafka["brokers"], input.subject.key().ns, report);
  CheckHandler(input.subject.spec(), report);
  CheckScaling(function, report);
  CheckSecurity(input, function, report);
  if (kafka["delivery"].present()) CheckDelivery(kafka["delivery"], report);
}

constexpr const Rule* kRules[] = {&kKafkaIncomplete, &kKafkaHandler,       &kConsumerScaledByHttp,
                                  &kKafkaSecurity,   &kTlsFileNotInSecret, &kInvalidDelivery};

}  // namespace

constexpr RuleSet kFunctionKafkaRules = {
    .title = "Function: Kafka", .kinds = {Kind::kFunction}, .rules = kRules, .check = CheckKafka};

}  // namespace scalegate::validation
