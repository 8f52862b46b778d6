#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "certs/certificate_keeper.h"
#include "cluster/cluster.h"
#include "webhook/admin_service.h"
#include "webhook/admission_service.h"
#include "webhook/http/server.h"
#include "webhook/http/tls_identity.h"
#include "webhook/replica_settings.h"

namespace scalegate::webhook {

// A running server: its certificate, its link to the cluster and its two listeners. Used on one thread.
class Replica {
 public:
  // Returns once it listens. Its arguments must outlive it.
  static Result<std::unique_ptr<Replica>> Start(const ReplicaSettings& settings, telemetry::Metrics& metrics,
                                                std::string_view version);
  ~Replica();

  // Takes over the file of client CAs, if it has changed.
  void ReloadClientAuthorities();
  // Fails the readiness probe and has clients move away, but goes on serving.
  void Drain();
  // Stops accepting, and waits that long at most for the requests under way.
  void Stop(std::chrono::milliseconds timeout) { webhook_server_->Stop(timeout); }

 private:
  Replica(const ReplicaSettings& settings, telemetry::Metrics& metrics,
          std::unique_ptr<cluster::Cluster> cluster, std::unique_ptr<certs::CertificateSource> certificates);

  std::optional<Error> Listen(telemetry::Metrics& metrics, std::string_view version);
  std::string WhyNotReady() const;
  void UseCertificate(const certs::KeyPair& pair);

  // Each is declared after those that it uses.
  const ReplicaSettings& settings_;
  telemetry::Metrics unpublished_metrics_;  // The admin server's, which would blur the webhook's.
  std::atomic<bool> draining_ = false;
  std::unique_ptr<cluster::Cluster> cluster_;  // Null for a standalone server.
  std::string client_authorities_;             // As last read.
  http::TlsIdentity identity_;
  certs::CertificateKeeper keeper_;
  Reviewer reviewer_;
  AdmissionService admission_;
  AdminService admin_;
  std::unique_ptr<http::Server> admin_server_;
  std::unique_ptr<http::Server> webhook_server_;
};

}  // namespace scalegate::webhook
