#include "cluster/client/kube_credentials.h"

#include <algorithm>

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <unistd.h>

#include "base/pem.h"
#include "base/text.h"
#include "cluster/client/exec_plugin.h"

namespace scalegate::cluster {
namespace {

// The kubelet replaces a token well before it expires.
constexpr std::chrono::minutes kRereadFilesAfter{1};
constexpr std::chrono::seconds kRenewBeforeExpiry{10};

// A static OpenSSL knows only where the system that built it keeps them.
constexpr const char* kSystemBundles[] = {"/etc/ssl/certs/ca-certificates.crt",
                                          "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"};

std::optional<Error> TrustAuthorities(SSL_CTX* context, const std::string& pem) {
  SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
  if (pem.empty()) {
    SSL_CTX_set_default_verify_paths(context);
    const auto* bundle = std::find_if(std::begin(kSystemBundles), std::end(kSystemBundles),
                                      [](const char* file) { return access(file, R_OK) == 0; });
    if (bundle != std::end(kSystemBundles)) SSL_CTX_load_verify_file(context, *bundle);
    return std::nullopt;
  }
  const std::vector<X509Pointer> authorities = ReadPemCertificates(pem);
  if (authorities.empty()) return Error{"the certificate authority holds no PEM certificate"};
  X509_STORE* store = SSL_CTX_get_cert_store(context);
  for (const X509Pointer& authority : authorities) X509_STORE_add_cert(store, authority.get());
  X509_STORE_set_flags(store, X509_V_FLAG_PARTIAL_CHAIN);  // Go lets an intermediate be the anchor, too.
  return std::nullopt;
}

std::optional<Error> UseClientCertificate(SSL_CTX* context, const std::string& certificate,
                                          const std::string& key_pem) {
  const std::vector<X509Pointer> chain = ReadPemCertificates(certificate);
  if (chain.empty() || SSL_CTX_use_certificate(context, chain.front().get()) != 1) {
    return Error{"the client certificate is not a usable PEM certificate"};
  }
  for (size_t i = 1; i < chain.size(); ++i) SSL_CTX_add1_chain_cert(context, chain[i].get());
  const KeyPointer key = ReadPemKey(key_pem);
  if (!key) return Error{"the client key is not an unencrypted PEM key"};
  if (SSL_CTX_use_PrivateKey(context, key.get()) != 1 || SSL_CTX_check_private_key(context) != 1) {
    return Error{"the client key does not belong to the client certificate"};
  }
  return std::nullopt;
}

}  // namespace

Result<std::shared_ptr<SSL_CTX>> Credentials::MakeContext(const Pem& pem, bool verify) {
  std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  if (!context) return Error{"OpenSSL could not be set up"};
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  SSL_CTX_set_mode(context.get(), SSL_MODE_RELEASE_BUFFERS);  // Watches are mostly idle.
  std::optional<Error> error;
  if (verify) error = TrustAuthorities(context.get(), pem.authority);
  if (!error && !(pem.certificate.empty() && pem.key.empty())) {
    error = UseClientCertificate(context.get(), pem.certificate, pem.key);
  }
  ERR_clear_error();
  if (error) return *error;
  return context;
}

Result<Credentials> Credentials::Load(const Config& config, const Credentials* previous) {
  Credentials loaded;
  loaded.renew_at_ = std::chrono::system_clock::time_point::max();
  if (!config.server.tls && !config.sends_token_without_tls) {
    // As kubectl, which sends no credential in the clear.
    if (!config.proxy || !config.proxy->address.tls) return loaded;
    Result<std::shared_ptr<SSL_CTX>> context = MakeContext(Pem(), !config.skip_tls_verify);
    if (!context) return context.error();
    loaded.tls_ = *std::move(context);
    return loaded;
  }

  const std::pair<const InlineOrFile*, std::string*> sources[] = {
      {&config.token, &loaded.token_},
      {&config.certificate_authority, &loaded.pem_.authority},
      {&config.client_certificate, &loaded.pem_.certificate},
      {&config.client_key, &loaded.pem_.key}};
  for (const auto& [source, target] : sources) {
    Result<std::string> text = source->Load();
    if (!text) return text.error();
    *target = std::move(*text);
    if (!source->file.empty()) loaded.renew_at_ = std::chrono::system_clock::now() + kRereadFilesAfter;
  }

  if (config.exec && config.token.empty() && config.client_certificate.empty()) {
    Result<ExecCredential> issued = RunExecPlugin(*config.exec);
    if (!issued) return issued.error();
    loaded.token_ = std::move(issued->token);
    loaded.pem_.certificate = std::move(issued->certificate);
    loaded.pem_.key = std::move(issued->key);
    loaded.renew_at_ = issued->expires ? *issued->expires - kRenewBeforeExpiry
                                       : std::chrono::system_clock::time_point::max();
  }

  loaded.token_ = std::string(Trim(loaded.token_));
  if (!std::all_of(loaded.token_.begin(), loaded.token_.end(), [](char c) { return c >= ' ' && c <= '~'; })) {
    return Error{"the token holds a line break or another character that a header cannot carry"};
  }
  if (previous != nullptr && previous->pem_ == loaded.pem_) {
    loaded.tls_ = previous->tls_;
    return loaded;
  }
  Result<std::shared_ptr<SSL_CTX>> context = MakeContext(loaded.pem_, !config.skip_tls_verify);
  if (!context) return context.error();
  loaded.tls_ = std::move(*context);
  return loaded;
}

Result<TlsSession> Credentials::NewSession(const std::string& name) const {
  TlsSession session(SSL_new(tls_.get()), SSL_free);
  if (!session) return Error{"OpenSSL could not start a session"};

  X509_VERIFY_PARAM* expected = SSL_get0_param(session.get());
  X509_VERIFY_PARAM_set_hostflags(expected, X509_CHECK_FLAG_NEVER_CHECK_SUBJECT);
  const bool named = X509_VERIFY_PARAM_set1_ip_asc(expected, name.c_str()) == 1 ||
                     (X509_VERIFY_PARAM_set1_host(expected, name.data(), name.size()) == 1 &&
                      SSL_set_tlsext_host_name(session.get(), name.c_str()) == 1);
  ERR_clear_error();
  if (!named) return Error{"the server's name cannot be used for TLS"};
  return session;
}

}  // namespace scalegate::cluster
