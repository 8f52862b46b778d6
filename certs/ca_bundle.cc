#include "certs/ca_bundle.h"

#include <array>

#include <fmt/core.h>

#include "base/base64.h"
#include "certs/x509.h"
#include "telemetry/log.h"

namespace scalegate::certs {
namespace {

constexpr std::array kPlurals = {"validatingwebhookconfigurations", "mutatingwebhookconfigurations"};

CertificateSet TrustedBy(const Value& webhook) {
  const std::vector<std::string> certificates =
      SplitCertificates(DecodeBase64(webhook["clientConfig"]["caBundle"].string()).value_or(""));
  return {certificates.begin(), certificates.end()};
}

Value WithBundle(Value configuration, const CertificateSet& certificates) {
  std::string bundle;
  for (const std::string& certificate : certificates) bundle += certificate;
  Value* const webhooks = configuration.FindMutable("webhooks");
  if (webhooks == nullptr) return configuration;
  for (Value& webhook : webhooks->mutable_items()) {
    if (Value* const client = webhook.FindMutable("clientConfig"))
      client->Set("caBundle", EncodeBase64(bundle));
  }
  return configuration;
}

}  // namespace

Result<CaBundles> CaBundles::Read(cluster::BlockingClient& client, const std::string& configuration_name) {
  CaBundles bundles;
  for (const char* plural : kPlurals) {
    cluster::ResourcePath path{
        .api_version = "admissionregistration.k8s.io/v1", .plural = plural, .name = configuration_name};
    cluster::ApiReply reply = client.Get(path);
    if (reply.not_found()) continue;
    if (!reply.ok())
      return Error{fmt::format("cannot get {}/{}: {}", plural, configuration_name, reply.error)};
    bundles.configurations_.push_back({std::move(path), std::move(reply.body)});
  }
  return bundles;
}

bool CaBundles::HasValidatingConfiguration() const {
  return !configurations_.empty() && configurations_.front().path.plural == kPlurals.front();
}

CertificateSet CaBundles::Trusted() const {
  CertificateSet trusted;
  for (const Configuration& configuration : configurations_) {
    for (const Value& webhook : configuration.object["webhooks"].items()) trusted.merge(TrustedBy(webhook));
  }
  return trusted;
}

bool CaBundles::AllTrust(const std::string& certificate) const {
  for (const Configuration& configuration : configurations_) {
    for (const Value& webhook : configuration.object["webhooks"].items()) {
      if (!TrustedBy(webhook).contains(certificate)) return false;
    }
  }
  return true;
}

Result<CaBundles::Outcome> CaBundles::Publish(cluster::BlockingClient& client,
                                              const CertificateSet& certificates) const {
  for (const auto& [path, object] : configurations_) {
    const Value wanted = WithBundle(object, certificates);
    if (wanted == object) continue;
    const cluster::ApiReply reply = client.Update(path, wanted);
    if (reply.conflict() || reply.not_found()) return Outcome::kChangedMeanwhile;
    if (!reply.ok())
      return Error{fmt::format("cannot update {}/{}: {}", path.plural, path.name, reply.error)};
    telemetry::LogInfo(
        "updated the caBundle",
        {{"resource", path.plural}, {"name", path.name}, {"authorities", certificates.size()}});
  }
  return Outcome::kPublished;
}

}  // namespace scalegate::certs
