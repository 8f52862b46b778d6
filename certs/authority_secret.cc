#include "certs/authority_secret.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/base64.h"
#include "telemetry/log.h"

namespace scalegate::certs {
namespace {

constexpr const char* kCertificateKey = "tls.crt";
constexpr const char* kPrivateKeyKey = "tls.key";

// One lost race is enough to learn the winner's CA. The rest allow for other writers of the Secret.
constexpr int kAttempts = 4;

// A CA that starts later than this was issued by a wrong clock. One that a user has just made may start
// sooner.
constexpr std::chrono::minutes kLongestWaitForValidity{5};

Error Failure(std::string_view verb, const cluster::ResourcePath& secret, std::string_view cause) {
  return {fmt::format("cannot {} the CA in Secret {}/{}: {}", verb, secret.ns, secret.name, cause)};
}

// Server-side apply, because RBAC can restrict that to one name and a POST to none. It sets no data, so it
// cannot overwrite the CA of a replica that was quicker.
cluster::ApiReply GetOrCreate(cluster::BlockingClient& client, const cluster::ResourcePath& secret) {
  cluster::ApiReply reply = client.Get(secret);
  if (!reply.not_found()) return reply;
  const Object metadata = {{"name", secret.name},
                           {"labels", Object{{"app.kubernetes.io/name", "scalegate"}}}};
  return client.Apply(secret, Object{{"apiVersion", "v1"}, {"kind", "Secret"}, {"metadata", metadata}});
}

bool IsBlank(const Value& data) {
  return data[kCertificateKey].string().empty() && data[kPrivateKeyKey].string().empty();
}

Result<KeyPair> ReadAuthority(const Value& data) {
  Result<KeyPair> pair = ReadKeyPair(DecodeBase64(data[kCertificateKey].string()).value_or(""),
                                     DecodeBase64(data[kPrivateKeyKey].string()).value_or(""));
  if (pair && !pair->is_authority) return Error{"the certificate is not a CA's"};
  return pair;
}

bool NeedsRenewal(const KeyPair& authority, CertificateTime now) {
  if (authority.not_before > now + kLongestWaitForValidity) return true;
  const CertificateTime issued = std::min(authority.not_before + kBackdating, authority.not_after);
  return now >= authority.not_after - (authority.not_after - issued) / 3;
}

Value WithAuthority(Value secret, const KeyPair& authority) {
  Value data = secret["data"];
  data.Set(kCertificateKey, EncodeBase64(authority.certificate));
  data.Set(kPrivateKeyKey, EncodeBase64(authority.key));
  secret.Set("data", std::move(data));
  return secret;
}

}  // namespace

Result<KeyPair> CurrentAuthority(cluster::BlockingClient& client, const cluster::ResourcePath& secret,
                                 CertificateTime now, std::chrono::seconds lifetime) {
  for (int attempt = 1;; ++attempt) {
    const cluster::ApiReply stored = GetOrCreate(client, secret);
    if (stored.conflict() && attempt < kAttempts) continue;
    if (!stored.ok()) return Failure("get", secret, stored.error);

    if (!IsBlank(stored.body["data"])) {
      Result<KeyPair> authority = ReadAuthority(stored.body["data"]);
      if (!authority)
        return Failure("use", secret, authority.error().message + "; delete the Secret to get a new CA");
      if (!NeedsRenewal(*authority, now)) return authority;
    }

    Result<KeyPair> issued = IssueAuthority(now, lifetime);
    if (!issued) return issued;
    const cluster::ApiReply updated = client.Update(secret, WithAuthority(stored.body, *issued));
    if (updated.conflict() && attempt < kAttempts) continue;
    if (!updated.ok()) return Failure("store", secret, updated.error);
    telemetry::LogInfo("stored a new CA", {{"secret", secret.name}});
    return issued;
  }
}

}  // namespace scalegate::certs
