#include "webhook/replica.h"

#include <algorithm>

#include "telemetry/log.h"

namespace scalegate::webhook {
namespace {

Result<std::unique_ptr<certs::CertificateSource>> ChooseCertificate(const ReplicaSettings& settings) {
  if (!settings.cert_dir.empty()) return certs::MountedCertificate(settings.cert_dir);
  if (settings.cluster) return certs::ManagedCertificate(*settings.cluster, settings.managed_certificate);
  std::vector<std::string> hosts = settings.managed_certificate.extra_hosts;
  hosts.insert(hosts.begin(), {"localhost", "127.0.0.1", "::1"});
  std::string bound = settings.listen.substr(0, settings.listen.rfind(':'));
  std::erase_if(bound, [](char c) { return c == '[' || c == ']'; });
  if (!bound.empty() && std::ranges::count(hosts, bound) == 0) hosts.push_back(bound);
  return certs::GeneratedCertificate(hosts);
}

// A client certificate says more than an address does.
bool ScreensCallers(const ReplicaSettings& settings) {
  return settings.cluster && settings.client_ca_file.empty();
}

std::vector<std::string> TrustedNamespaces(const ReplicaSettings& settings) {
  if (!ScreensCallers(settings)) return {};
  std::vector<std::string> trusted = settings.trusted_namespaces;
  trusted.insert(trusted.end(), {"kube-system", settings.ns});
  return trusted;
}

}  // namespace

Result<std::unique_ptr<Replica>> Replica::Start(const ReplicaSettings& settings, telemetry::Metrics& metrics,
                                                std::string_view version) {
  auto certificates = ChooseCertificate(settings);
  if (!certificates) return certificates.error();
  auto cluster = settings.cluster ? cluster::Cluster::Create(*settings.cluster, settings.ns, metrics,
                                                             TrustedNamespaces(settings))
                                  : std::unique_ptr<cluster::Cluster>();
  if (!cluster) return cluster.error();
  std::unique_ptr<Replica> replica(
      new Replica(settings, metrics, *std::move(cluster), *std::move(certificates)));
  if (const std::optional<Error> error = replica->Listen(metrics, version)) return *error;
  return replica;
}

Replica::Replica(const ReplicaSettings& settings, telemetry::Metrics& metrics,
                 std::unique_ptr<cluster::Cluster> cluster,
                 std::unique_ptr<certs::CertificateSource> certificates)
    : settings_(settings),
      cluster_(std::move(cluster)),
      client_authorities_(settings.clients.authorities_pem),
      identity_(settings.clients),
      keeper_(std::move(certificates), metrics, [this](const certs::KeyPair& pair) { UseCertificate(pair); }),
      reviewer_(settings.catalog, settings.warn_only, cluster_.get(), metrics),
      admission_(reviewer_, metrics,
                 {settings.warn_only, [this] { return !cluster_ || cluster_->ready(); },
                  ScreensCallers(settings) ? cluster_.get() : nullptr}),
      admin_(metrics, [this] { return WhyNotReady(); }) {}

Replica::~Replica() {
  if (cluster_) cluster_->Stop();
}

std::optional<Error> Replica::Listen(telemetry::Metrics& metrics, std::string_view version) {
  if (settings_.keda) {
    reviewer_.SetKeda({{*settings_.keda}, "flag", "--keda-version is set"});
  } else if (!cluster_) {
    reviewer_.SetKeda({{kDefaultRelease}, "none", "there is no cluster to ask"});
  }
  auto webhook = http::Server::Start({.address = settings_.listen,
                                      .threads = settings_.threads,
                                      .tls = [this] { return identity_.current(); }},
                                     admission_, metrics);
  if (!webhook) return webhook.error();
  webhook_server_ = *std::move(webhook);
  // On a thread of its own, so that probes are answered however busy the webhook is.
  auto admin = http::Server::Start({.address = settings_.admin_listen, .limits = kAdminLimits}, admin_,
                                   unpublished_metrics_);
  if (!admin) return admin.error();
  admin_server_ = *std::move(admin);
  telemetry::LogInfo("listening", {{"webhook", webhook_server_->address()},
                                   {"admin", admin_server_->address()},
                                   {"threads", settings_.threads},
                                   {"warn_only", settings_.warn_only},
                                   {"version", version}});
  if (cluster_) {
    cluster::Cluster::Listeners listeners{
        [this](std::span<const Value> policies) { reviewer_.SetPolicies(policies); }};
    if (!settings_.keda)
      listeners.on_keda = [this](const cluster::DetectedKeda& keda) { reviewer_.SetKeda(keda); };
    cluster_->Start(std::move(listeners));
  } else {
    telemetry::LogWarning("running without a cluster, so the rules that need one are skipped");
  }
  return std::nullopt;
}

void Replica::Drain() {
  draining_ = true;
  webhook_server_->Drain();
}

std::string Replica::WhyNotReady() const {
  if (draining_) return "shutting down";
  if (!keeper_.ready() || !identity_.current()) return "there is no valid certificate";
  return cluster_ ? cluster_->WhyNotReady() : "";
}

void Replica::UseCertificate(const certs::KeyPair& pair) {
  if (const std::optional<Error> error = identity_.SetCertificate(pair.certificate, pair.key)) {
    telemetry::LogError("cannot serve the new certificate", {{"error", error->message}});
  }
}

void Replica::ReloadClientAuthorities() {
  if (settings_.client_ca_file.empty()) return;
  const Result<std::string> file = cluster::InlineOrFile{.file = settings_.client_ca_file}.Load();
  const std::string pem = file ? *file : "";
  if (pem == client_authorities_) return;
  client_authorities_ = pem;
  if (const std::optional<Error> error = file ? identity_.SetClientAuthorities(pem) : file.error()) {
    telemetry::LogWarning("keeping the last client CAs", {{"error", error->message}});
  } else {
    telemetry::LogInfo("reloaded the client CAs");
  }
}

}  // namespace scalegate::webhook
