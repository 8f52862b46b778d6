#include "cli/commands/serve_settings.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/duration.h"
#include "base/names.h"
#include "base/text.h"
#include "base/wording.h"
#include "certs/x509.h"
#include "cli/commands/options.h"
#include "webhook/process.h"

namespace scalegate::cli {
namespace {

// Four threads answer more reviews than an API server sends, and each costs memory.
constexpr size_t kMaxDefaultThreads = 4;
constexpr int64_t kMaxThreads = 64;

template <typename Unit>
Parser Duration(Unit& into) {
  return {"a duration such as 500ms, 10s or 24h", [&into](const std::string& text) {
            const int64_t nanoseconds = ParseGoDuration(text).value_or(-1);
            into = std::chrono::duration_cast<Unit>(std::chrono::nanoseconds(nanoseconds));
            return nanoseconds >= 0;
          }};
}

Parser ThreadCount(size_t& into) {
  return {fmt::format("from 1 to {}", kMaxThreads), [&into](const std::string& text) {
            into = ParseInteger(text).value_or(0);
            return into >= 1 && into <= kMaxThreads;
          }};
}

// ~/.kube/config is never used unasked: a server writes Leases and a Secret to its cluster.
std::optional<Error> ReadCluster(const ServeFlags& flags, ServeSettings& settings) {
  const bool named = NamesCluster(flags.cluster);
  if (named && flags.standalone) return Error{"--standalone cannot be used with --kubeconfig or --context"};
  if (named || (cluster::IsInCluster() && !flags.standalone)) {
    Result<cluster::Config> config =
        named ? cluster::LoadKubeconfig(flags.cluster) : cluster::LoadInClusterConfig();
    if (!config) return config.error();
    if (!named && settings.ns.empty()) settings.ns = config->ns;
    settings.cluster = *std::move(config);
  }
  if (settings.ns.empty()) settings.ns = "scalegate-system";
  return std::nullopt;
}

std::optional<Error> ReadClients(const ServeFlags& flags, ServeSettings& settings) {
  for (const std::string& name : settings.trusted_namespaces) {
    if (!IsDnsLabel(name))
      return Error{
          fmt::format("--trusted-namespace is {}, but must be the name of a namespace", Quote(name))};
  }
  if (!flags.client_ca_file) {
    if (!settings.clients.names.empty()) return Error{"--client-name needs --client-ca"};
    return std::nullopt;
  }
  settings.client_ca_file = *flags.client_ca_file;
  if (std::ranges::count(settings.clients.names, "") > 0) return Error{"--client-name must not be empty"};
  Result<std::string> pem = cluster::InlineOrFile{.file = settings.client_ca_file}.Load();
  if (!pem) return pem.error();
  if (certs::SplitCertificates(*pem).empty()) {
    return Error{fmt::format("--client-ca is {}, but must be a file of certificates in PEM form",
                             Quote(settings.client_ca_file))};
  }
  settings.clients.authorities_pem = *std::move(pem);
  return std::nullopt;
}

}  // namespace

std::vector<Option> ServeOptions(ServeFlags& into) {
  const auto value = [](std::string_view name, std::string_view value_name,
                        decltype(Option::into) destination, std::string_view help,
                        std::string_view default_value = {}) {
    return Option{.name = name,
                  .value_name = value_name,
                  .help = help,
                  .default_value = default_value,
                  .into = std::move(destination)};
  };
  ServeSettings& settings = into.settings;
  certs::ManagedCertificateOptions& managed = settings.managed_certificate;
  return {
      value("listen", "HOST:PORT", &into.listen,
            "Where to serve reviews, over HTTPS; by default :9443, standalone on 127.0.0.1"),
      value("admin-listen", "HOST:PORT", &into.admin_listen,
            "Where to serve /healthz, /readyz and /metrics, over HTTP; by default :8080"),
      value("kubeconfig", "FILE", &into.cluster.kubeconfig,
            "Reach the cluster with this file, not the pod's service account"),
      ContextOption(into.cluster),
      value("namespace", "NAME", NamespaceName(settings.ns),
            "Where claims and the CA are kept; by default the pod's, else scalegate-system"),
      {.name = "standalone", .help = "Use no cluster, even in a pod", .into = &into.standalone},
      {.name = "warn-only", .help = "Turn every denial into a warning", .into = &settings.warn_only},
      KedaVersionOption(settings.keda, "The KEDA release to judge for; by default read from its CRDs"),
      CatalogOption(into.catalogs),
      value("cert-dir", "DIR", &settings.cert_dir,
            "Serve the tls.crt and tls.key found here, reload them, and issue nothing"),
      value("cert-host", "HOST", &managed.extra_hosts,
            "One more DNS name or IP address for the certificate that scalegate issues"),
      value("cert-lifetime", "DURATION", Duration(managed.leaf_lifetime),
            "How long the certificate that scalegate issues is valid", "24h"),
      value("ca-lifetime", "DURATION", Duration(managed.ca_lifetime),
            "How long the CA that scalegate creates is valid", "8760h"),
      value("ca-secret", "NAME", &managed.ca_secret, "The Secret that holds the CA", "scalegate-ca"),
      value("service-name", "NAME", &managed.service_name, "The Service through which the API server calls",
            "scalegate"),
      value("webhook-configuration", "NAME", &managed.webhook_configuration,
            "The name of the webhook configurations whose caBundle to keep up to date", "scalegate"),
      value("trusted-namespace", "NAME", &settings.trusted_namespaces,
            "Serve the pods of this namespace too, not only those of kube-system and --namespace"),
      value("client-ca", "FILE", &into.client_ca_file,
            "Admit only clients with a certificate from one of these CAs"),
      value("client-name", "NAME", &settings.clients.names,
            "Admit only clients whose certificate has this name"),
      value("threads", "N", ThreadCount(settings.threads),
            "Worker threads; by default the CPU limit, and at most 4"),
      value("shutdown-delay", "DURATION", Duration(settings.shutdown_delay),
            "How long to go on accepting after SIGTERM, while /readyz fails", "10s"),
      value("shutdown-timeout", "DURATION", Duration(settings.shutdown_timeout),
            "How long to wait after that for requests under way", "15s"),
      LogLevelOption(settings.log_level),
      LogFormatOption(into.log_format),
  };
}

Result<ServeSettings> ReadServeSettings(const ServeFlags& flags, const Console& console) {
  ServeSettings settings = flags.settings;
  Result<triggers::ScalerCatalog> catalog = LoadCatalog(flags.catalogs);
  if (!catalog) return catalog.error();
  settings.catalog = *std::move(catalog);
  if (const std::optional<Error> error = ReadCluster(flags, settings)) return *error;
  if (const std::optional<Error> error = ReadClients(flags, settings)) return *error;
  settings.managed_certificate.ns = settings.ns;
  if (settings.threads == 0) settings.threads = std::min(webhook::AvailableCpus(), kMaxDefaultThreads);

  const std::string host = settings.cluster ? "" : "127.0.0.1";
  settings.listen = flags.listen.value_or(host + ":9443");
  settings.admin_listen = flags.admin_listen.value_or(host + ":8080");
  settings.log_format = ChooseLogFormat(flags.log_format, console);
  return settings;
}

}  // namespace scalegate::cli
