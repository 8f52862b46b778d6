#include "webhook/http/tls_context.h"

#include <fmt/core.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include "base/pem.h"

namespace scalegate::http {
namespace {

bool UseIdentity(SSL_CTX* context, const std::vector<X509Pointer>& chain, std::string_view key_pem) {
  const KeyPointer key = ReadPemKey(key_pem);
  if (!key || SSL_CTX_use_cert_and_key(context, chain.front().get(), key.get(), nullptr, 1) != 1)
    return false;
  for (size_t index = 1; index < chain.size(); ++index) {
    if (SSL_CTX_add1_chain_cert(context, chain[index].get()) != 1) return false;
  }
  return true;
}

bool RequireClients(SSL_CTX* context, const ClientAuthentication& clients) {
  const std::vector<X509Pointer> authorities = ReadPemCertificates(clients.authorities_pem);
  for (const X509Pointer& authority : authorities) {
    if (X509_STORE_add_cert(SSL_CTX_get_cert_store(context), authority.get()) != 1) return false;
  }
  X509_VERIFY_PARAM* checks = SSL_CTX_get0_param(context);
  X509_VERIFY_PARAM_set_flags(checks, X509_V_FLAG_PARTIAL_CHAIN);  // A cluster's CA is often an intermediate.
  X509_VERIFY_PARAM_set_hostflags(checks,
                                  X509_CHECK_FLAG_ALWAYS_CHECK_SUBJECT | X509_CHECK_FLAG_NO_WILDCARDS);
  for (const std::string& name : clients.names) {
    if (name.empty() || X509_VERIFY_PARAM_add1_host(checks, name.data(), name.size()) != 1) return false;
  }
  SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
  return !authorities.empty();
}

}  // namespace

Result<TlsContext> MakeTlsContext(std::string_view chain_pem, std::string_view key_pem,
                                  const ClientAuthentication& clients) {
  TlsContext context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  if (!context) return Error{fmt::format("cannot set up TLS: {}", TakeTlsError())};
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  SSL_CTX_set_cipher_list(context.get(), "ECDHE+AESGCM:ECDHE+CHACHA20");
  // The API server resumes no session, so none is kept.
  SSL_CTX_set_options(context.get(),
                      SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET | SSL_OP_IGNORE_UNEXPECTED_EOF);
  SSL_CTX_set_session_cache_mode(context.get(), SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context.get(), 0);
  // An idle connection then holds no buffer, and one system call fetches a whole record.
  SSL_CTX_set_mode(context.get(), SSL_MODE_RELEASE_BUFFERS);
  SSL_CTX_set_read_ahead(context.get(), 1);
  // Otherwise each handshake tries to extend the chain, and with the clients' authorities at that.
  SSL_CTX_set_mode(context.get(), SSL_MODE_NO_AUTO_CHAIN);

  const std::vector<X509Pointer> chain = ReadPemCertificates(chain_pem);
  if (chain.empty()) return Error{"the certificate is not in PEM form"};
  if (!UseIdentity(context.get(), chain, key_pem)) {
    return Error{fmt::format("cannot use the certificate with its key: {}", TakeTlsError())};
  }
  const bool restricted = !clients.authorities_pem.empty() || !clients.names.empty();
  if (restricted && !RequireClients(context.get(), clients)) {
    return Error{
        "verifying clients takes at least one CA certificate in PEM form, and names that are not empty"};
  }
  return context;
}

std::string_view TakeTlsError() {
  const char* reason = ERR_reason_error_string(ERR_get_error());
  ERR_clear_error();
  return reason != nullptr ? reason : "";
}

}  // namespace scalegate::http
