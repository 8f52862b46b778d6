#include <algorithm>
#include <atomic>
#include <csignal>
#include <ostream>

#include "certs/certificate_keeper.h"
#include "cli/commands/commands.h"
#include "cli/commands/serve_example.h"
#include "cli/commands/serve_process.h"
#include "cli/commands/serve_settings.h"
#include "cli/version.h"
#include "cluster/cluster.h"
#include "telemetry/process_metrics.h"
#include "webhook/admin_service.h"
#include "webhook/admission_service.h"
#include "webhook/http/server.h"
#include "webhook/http/tls_identity.h"

namespace scalegate::cli {
namespace {

constexpr std::chrono::seconds kClientCaInterval{2};

Result<std::unique_ptr<certs::CertificateSource>> ChooseCertificate(const ServeSettings& settings) {
  if (!settings.cert_dir.empty()) return certs::MountedCertificate(settings.cert_dir);
  if (settings.cluster) return certs::ManagedCertificate(*settings.cluster, settings.managed_certificate);
  std::vector<std::string> hosts = settings.managed_certificate.extra_hosts;
  hosts.insert(hosts.begin(), {"localhost", "127.0.0.1", "::1"});
  std::string bound = settings.listen.substr(0, settings.listen.rfind(':'));
  std::erase_if(bound, [](char c) { return c == '[' || c == ']'; });
  if (!bound.empty() && std::ranges::count(hosts, bound) == 0) hosts.push_back(bound);
  return certs::GeneratedCertificate(hosts);
}

// The parts of a running server, each declared after those that it uses.
class Replica {
 public:
  // `cluster` is null for a standalone server.
  Replica(const ServeSettings& settings, telemetry::Metrics& metrics,
          std::unique_ptr<cluster::Cluster> cluster, std::unique_ptr<certs::CertificateSource> certificates)
      : settings_(settings),
        metrics_(metrics),
        cluster_(std::move(cluster)),
        client_authorities_(settings.clients.authorities_pem),
        identity_(settings.clients),
        keeper_(std::move(certificates), metrics,
                [this](const certs::KeyPair& pair) { UseCertificate(pair); }),
        reviewer_(settings.catalog, settings.warn_only, cluster_.get(), metrics),
        admission_(reviewer_, metrics,
                   {settings.warn_only, [this] { return !cluster_ || cluster_->ready(); }}),
        admin_(metrics, [this] { return WhyNotReady(); }) {}

  ~Replica() {
    if (cluster_) cluster_->Stop();
  }

  std::optional<Error> Start() {
    auto webhook = http::Server::Start({.address = settings_.listen,
                                        .threads = settings_.threads,
                                        .tls = [this] { return identity_.current(); }},
                                       admission_, metrics_);
    if (!webhook) return webhook.error();
    webhook_server_ = *std::move(webhook);
    // On a thread of its own, so that probes are answered however busy the webhook is.
    auto admin = http::Server::Start({.address = settings_.admin_listen, .limits = webhook::kAdminLimits},
                                     admin_, unpublished_metrics_);
    if (!admin) return admin.error();
    admin_server_ = *std::move(admin);
    telemetry::Log(telemetry::LogLevel::kInfo, "listening",
                   {{"webhook", webhook_server_->address()},
                    {"admin", admin_server_->address()},
                    {"threads", settings_.threads},
                    {"warn_only", settings_.warn_only},
                    {"version", kVersion}});
    if (cluster_) {
      cluster_->Start([this](std::span<const Value> policies) { reviewer_.SetPolicies(policies); });
    } else {
      telemetry::Log(telemetry::LogLevel::kWarning,
                     "running without a cluster, so the rules that need one are skipped");
    }
    return std::nullopt;
  }

  void ShowExample(std::ostream& out) {
    example_.emplace(webhook_server_->address(), keeper_.current()->certificate);
    out << "To see a rejection, run:\n\n" << example_->command() << "\n" << std::endl;
  }

  void RunUntilStopped() {
    std::optional<int> signal;
    while (!(signal = AwaitStopSignal(kClientCaInterval))) ReloadClientAuthorities();
    stopping_ = true;
    webhook_server_->Drain();
    // New connections keep coming until every node has heard that this pod is going. Ctrl-C has no such wait,
    // and a second signal ends it.
    const std::chrono::milliseconds delay =
        *signal == SIGTERM ? settings_.shutdown_delay : std::chrono::milliseconds(0);
    telemetry::Log(telemetry::LogLevel::kInfo, "shutting down", {{"delay_ms", delay.count()}});
    AwaitStopSignal(delay);
    webhook_server_->Stop(settings_.shutdown_timeout);
    telemetry::Log(telemetry::LogLevel::kInfo, "stopped");
  }

 private:
  std::string WhyNotReady() const {
    if (stopping_) return "shutting down";
    if (!keeper_.ready() || !identity_.current()) return "there is no valid certificate";
    return cluster_ ? cluster_->WhyNotReady() : "";
  }

  void UseCertificate(const certs::KeyPair& pair) {
    if (const std::optional<Error> error = identity_.SetCertificate(pair.certificate, pair.key)) {
      telemetry::Log(telemetry::LogLevel::kError, "cannot serve the new certificate",
                     {{"error", error->message}});
    }
  }

  void ReloadClientAuthorities() {
    if (settings_.client_ca_file.empty()) return;
    const Result<std::string> file = cluster::InlineOrFile{.file = settings_.client_ca_file}.Load();
    const std::string pem = file ? *file : "";
    if (pem == client_authorities_) return;
    client_authorities_ = pem;
    if (const std::optional<Error> error = file ? identity_.SetClientAuthorities(pem) : file.error()) {
      telemetry::Log(telemetry::LogLevel::kWarning, "keeping the last client CAs",
                     {{"error", error->message}});
    } else {
      telemetry::Log(telemetry::LogLevel::kInfo, "reloaded the client CAs");
    }
  }

  const ServeSettings& settings_;
  telemetry::Metrics& metrics_;
  telemetry::Metrics unpublished_metrics_;  // The admin server's, which would blur the webhook's.
  std::atomic<bool> stopping_ = false;
  std::unique_ptr<cluster::Cluster> cluster_;
  std::string client_authorities_;  // As last read.
  http::TlsIdentity identity_;
  certs::CertificateKeeper keeper_;
  webhook::Reviewer reviewer_;
  webhook::AdmissionService admission_;
  webhook::AdminService admin_;
  std::unique_ptr<http::Server> admin_server_;
  std::unique_ptr<http::Server> webhook_server_;
  std::optional<CurlExample> example_;
};

Exit Serve(const ServeFlags& flags, const Console& console) {
  const Result<ServeSettings> settings = ReadServeSettings(flags, console);
  if (!settings) return console.Fail(settings.error().message);
  telemetry::ConfigureLog(settings->log_level, settings->log_format);
  PrepareProcess();
  telemetry::Metrics metrics;
  telemetry::AddProcessMetrics(metrics, kVersion);

  auto certificates = ChooseCertificate(*settings);
  if (!certificates) return console.Fail(certificates.error().message);
  auto cluster = settings->cluster ? cluster::Cluster::Create(*settings->cluster, settings->ns, metrics)
                                   : std::unique_ptr<cluster::Cluster>();
  if (!cluster) return console.Fail(cluster.error().message);

  Replica replica(*settings, metrics, *std::move(cluster), *std::move(certificates));
  if (const std::optional<Error> error = replica.Start()) return console.Fail(error->message);
  const bool curl_would_work =
      !settings->cluster && settings->cert_dir.empty() && settings->client_ca_file.empty();
  if (curl_would_work) replica.ShowExample(console.out);
  replica.RunUntilStopped();
  return Exit::kOk;
}

}  // namespace

Command ServeCommand() {
  const auto flags = std::make_shared<ServeFlags>();
  return {
      .name = "serve",
      .summary = "Run the admission webhook",
      .details =
          "In a pod it uses the service account, and elsewhere the cluster of --kubeconfig. With neither it "
          "runs standalone: it generates a certificate, skips the rules that need a cluster, and prints a "
          "curl command to try.",
      .examples =
          "# Try it without a cluster\n"
          "scalegate serve\n"
          "# Serve a cluster from outside it, with a certificate of your own\n"
          "scalegate serve --kubeconfig ~/.kube/config --cert-dir ./tls\n"
          "# Report what would be denied, and deny nothing\n"
          "scalegate serve --warn-only",
      .options = ServeOptions(*flags),
      .run = RunWith(flags, Serve),
  };
}

}  // namespace scalegate::cli
