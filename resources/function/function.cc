#include "resources/function/function.h"

#include <algorithm>

#include "base/text.h"

namespace scalegate {

Field Function::deployer_field() const {
  const Field intended = spec_["deployer"];
  if (!intended.string().empty()) return intended;
  const Field observed = spec_["deploy"]["deployer"];
  return observed.string().empty() ? intended : observed;
}

std::string_view Function::deployer_name() const {
  const std::string_view name = deployer_field().string();
  return name.empty() ? "knative" : name;
}

Deployer Function::deployer() const {
  const std::string_view name = deployer_name();
  if (name == "knative") return Deployer::kKnative;
  if (name == "raw") return Deployer::kRaw;
  return name == "keda" ? Deployer::kKeda : Deployer::kUnknown;
}

std::optional<Field> Function::FindTrigger(std::string_view type) const {
  if (deployer() != Deployer::kKeda) return std::nullopt;
  const Field triggers = keda()["triggers"];
  for (size_t index = 0; index < triggers.value().items().size(); ++index) {
    if (triggers.value().At(index)["type"].string() == type) return triggers.At(index);
  }
  return std::nullopt;
}

bool Function::ScalesOnHttp() const {
  return deployer() == Deployer::kKeda && (!keda().present() || FindTrigger("http").has_value());
}

bool Function::KafkaUsesTls() const {
  const std::string_view protocol = kafka()["securityProtocol"].string();
  return protocol == "SSL" || protocol == "SASL_SSL";
}

bool Function::KafkaUsesSasl() const {
  const std::string_view protocol = kafka()["securityProtocol"].string();
  return protocol == "SASL_PLAINTEXT" || protocol == "SASL_SSL";
}

std::vector<Field> Function::KafkaTlsPaths() const {
  const Field tls = kafka()["tls"];
  std::vector<Field> paths;
  for (const char* key : {"caCert", "clientCert", "clientKey"}) {
    if (!tls[key].string().empty()) paths.push_back(tls[key]);
  }
  return paths;
}

bool Function::KafkaNeedsAuthentication() const {
  return !kafka()["sasl"]["password"].string().empty() || !KafkaTlsPaths().empty();
}

std::optional<SecretKey> Function::FindMountedSecret(std::string_view file) const {
  const std::string path = CleanPath(file);
  const size_t slash = path.rfind('/');
  if (slash == std::string::npos || slash + 1 == path.size()) return std::nullopt;
  const std::string parent = path.substr(0, std::max<size_t>(slash, 1));
  for (const Value& volume : spec_.value()["run"]["volumes"].items()) {
    const std::string_view secret = volume["secret"].string();
    if (!secret.empty() && CleanPath(volume["path"].string()) == parent) {
      return SecretKey{std::string(secret), path.substr(slash + 1)};
    }
  }
  return std::nullopt;
}

std::optional<Reference> ParseReference(std::string_view text) {
  if (!LooksLikeReference(text) || !text.ends_with("}}")) return std::nullopt;
  const std::vector<std::string_view> parts = Split(Trim(text.substr(2, text.size() - 4)), ':');
  const auto is_word = [](std::string_view part) {
    return !part.empty() && part.find_first_of("{} \t\n\f\r") == std::string_view::npos;
  };
  if (parts.size() < 2 || parts.size() > 3 || !std::ranges::all_of(parts, is_word)) return std::nullopt;
  return Reference{parts[0], parts[1], parts.size() == 3 ? parts[2] : ""};
}

std::string CleanPath(std::string_view path) {
  const bool absolute = path.starts_with('/');
  std::vector<std::string_view> kept;
  for (const std::string_view part : Split(path, '/')) {
    if (part.empty() || part == ".") continue;
    if (part == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (part != ".." || !absolute) {
      kept.push_back(part);
    }
  }
  std::string clean;
  for (const std::string_view part : kept) clean.append(absolute || !clean.empty() ? "/" : "").append(part);
  if (clean.empty()) return absolute ? "/" : ".";
  return clean;
}

}  // namespace scalegate
