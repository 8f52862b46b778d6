#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "base/result.h"
#include "certs/certificate_source.h"
#include "cluster/client/kubeconfig.h"

namespace scalegate::certs {

struct ManagedCertificateOptions {
  std::string ns{};
  std::string service_name = "scalegate";
  std::vector<std::string> extra_hosts{};
  std::string ca_secret = "scalegate-ca";
  std::string webhook_configuration = "scalegate";  // The name of both the validating and the mutating one.
  std::chrono::seconds ca_lifetime = std::chrono::days(365);
  std::chrono::seconds leaf_lifetime = std::chrono::days(1);
};

// A leaf in memory, signed by a CA that all replicas share through a Secret and keep in the webhook
// configurations' caBundle. Fails only on bad options: the API server is first called by Refresh.
Result<std::unique_ptr<CertificateSource>> ManagedCertificate(const cluster::Config& cluster,
                                                              ManagedCertificateOptions options);

}  // namespace scalegate::certs
