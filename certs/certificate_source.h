#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "certs/x509.h"

namespace scalegate::certs {

// Where the server's certificate comes from. Not thread-safe: a CertificateKeeper drives it.
class CertificateSource {
 public:
  virtual ~CertificateSource() = default;

  // May block. Whatever goes wrong, the last good pair stays.
  virtual std::optional<Error> Refresh(CertificateTime now) = 0;
  // Null until there is one. The pointer changes only when the pair does.
  virtual std::shared_ptr<const KeyPair> pair() const = 0;
  // What to add to this machine's clock to get the time at which clients verify the certificate.
  virtual std::chrono::seconds clock_correction() const { return {}; }
  // How soon to refresh again.
  virtual std::chrono::milliseconds interval() const = 0;
};

// Follows tls.crt and tls.key in `directory`. Fails unless they are a usable pair now.
Result<std::unique_ptr<CertificateSource>> MountedCertificate(const std::string& directory);

// One self-signed certificate, for running without a cluster. A client can take it as its CA.
Result<std::unique_ptr<CertificateSource>> GeneratedCertificate(const std::vector<std::string>& hosts);

}  // namespace scalegate::certs
