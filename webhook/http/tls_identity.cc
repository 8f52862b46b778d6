#include "webhook/http/tls_identity.h"

namespace scalegate::http {

std::optional<Error> TlsIdentity::SetCertificate(std::string chain_pem, std::string key_pem) {
  const std::lock_guard lock(mutex_);
  return Adopt({std::move(chain_pem), std::move(key_pem), settings_.clients});
}

std::optional<Error> TlsIdentity::SetClientAuthorities(std::string pem) {
  if (pem.empty()) return Error{"there is no CA certificate"};  // Which would let anyone in.
  const std::lock_guard lock(mutex_);
  return Adopt({settings_.chain_pem, settings_.key_pem, {std::move(pem), settings_.clients.names}});
}

TlsContext TlsIdentity::current() const {
  const std::lock_guard lock(mutex_);
  return context_;
}

std::optional<Error> TlsIdentity::Adopt(Settings settings) {
  if (!settings.chain_pem.empty() || context_) {
    Result<TlsContext> context = MakeTlsContext(settings.chain_pem, settings.key_pem, settings.clients);
    if (!context) return context.error();
    context_ = *std::move(context);
  }
  settings_ = std::move(settings);
  return std::nullopt;
}

}  // namespace scalegate::http
