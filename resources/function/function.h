#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/field.h"

namespace scalegate {

enum class Deployer { kKnative, kRaw, kKeda, kUnknown };

inline constexpr int64_t kFunctionDefaultMin = 1;
inline constexpr int64_t kFunctionDefaultMax = 10;

// What a Function's deployer appends to its name.
inline constexpr std::string_view kBridgeSuffix = "-interceptor-bridge";
inline constexpr std::string_view kKafkaScalerSuffix = "-kafka";
inline constexpr std::string_view kKafkaAuthSuffix = "-kafka-auth";

// A key of a Secret.
struct SecretKey {
  std::string secret;
  std::string key;
};

// A typed view of a Function's spec, which is a func.yaml. It borrows the document.
class Function {
 public:
  explicit Function(const Field& spec) : spec_(spec) {}

  // `deployer`, else the observed `deploy.deployer`.
  Field deployer_field() const;
  // As written, or "knative" if none is.
  std::string_view deployer_name() const;
  Deployer deployer() const;

  Field scale() const { return spec_["scale"]; }
  Field keda() const { return scale()["keda"]; }
  Field kafka() const { return spec_["run"]["kafka"]; }

  // The first trigger of that type, if KEDA scales the function.
  std::optional<Field> FindTrigger(std::string_view type) const;
  bool ScalesOnKafka() const { return FindTrigger("kafka").has_value(); }
  // Also when no trigger is written, since that is the default.
  bool ScalesOnHttp() const;

  bool KafkaUsesTls() const;
  bool KafkaUsesSasl() const;
  // The TLS paths that are set: of caCert, clientCert and clientKey.
  std::vector<Field> KafkaTlsPaths() const;
  // Whether its Kafka scaler needs a TriggerAuthentication.
  bool KafkaNeedsAuthentication() const;

  // The Secret mounted at the file's direct parent, and the file's name as the key.
  std::optional<SecretKey> FindMountedSecret(std::string_view file) const;

 private:
  Field spec_;
};

// `{{ kind:name }}` or `{{ kind:name:key }}`. The parts point into the text.
struct Reference {
  std::string_view kind;
  std::string_view name;
  std::string_view key;  // Empty in the two-part form.

  bool IsToSecretOrConfigMap() const { return kind == "secret" || kind == "configMap"; }
};

// Only a value that starts with the braces is meant as a reference.
inline bool LooksLikeReference(std::string_view text) { return text.starts_with("{{"); }
// Checks the form alone: which kinds and characters are permitted depends on the field.
std::optional<Reference> ParseReference(std::string_view text);

// Resolves `.`, `..` and repeated or trailing slashes, as Go's path.Clean does.
std::string CleanPath(std::string_view path);

}  // namespace scalegate
