#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "webhook/http/tls_context.h"

namespace scalegate::http {

// The TLS settings for new connections, which change while a server runs. Thread-safe. A change that fails
// leaves the last good settings in place.
class TlsIdentity {
 public:
  explicit TlsIdentity(ClientAuthentication clients = {}) : settings_{.clients = std::move(clients)} {}

  std::optional<Error> SetCertificate(std::string chain_pem, std::string key_pem);
  std::optional<Error> SetClientAuthorities(std::string pem);

  // Null until there is a certificate.
  TlsContext current() const;

 private:
  struct Settings {
    std::string chain_pem{};
    std::string key_pem{};
    ClientAuthentication clients{};
  };

  std::optional<Error> Adopt(Settings settings);

  mutable std::mutex mutex_;
  Settings settings_;   // Guarded by mutex_.
  TlsContext context_;  // Guarded by mutex_.
};

}  // namespace scalegate::http
