#pragma once

#include <optional>
#include <string>
#include <vector>

#include "certs/managed_certificate.h"
#include "resources/keda_release.h"
#include "validation/triggers/catalog/catalog.h"
#include "webhook/http/tls_context.h"

namespace scalegate::webhook {

struct ReplicaSettings {
  std::string listen{};
  std::string admin_listen{};
  size_t threads = 0;

  std::optional<cluster::Config> cluster{};  // Absent for a standalone server.
  std::string ns{};
  triggers::ScalerCatalog catalog{};
  bool warn_only = false;
  std::optional<KedaRelease> keda{};  // Overrides what the cluster's CRDs say.

  std::string cert_dir{};
  certs::ManagedCertificateOptions managed_certificate{};
  std::vector<std::string> trusted_namespaces{};  // Besides kube-system and `ns`.
  std::string client_ca_file{};
  http::ClientAuthentication clients{};
};

}  // namespace scalegate::webhook
