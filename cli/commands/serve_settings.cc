#include "cli/commands/serve_settings.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/duration.h"
#include "base/names.h"
#include "base/text.h"
#include "base/wording.h"
#include "certs/x509.h"
#include "cli/commands/options.h"
#include "cli/commands/serve_process.h"

namespace scalegate::cli {
namespace {

constexpr std::string_view kLogLevels[] = {"debug", "info", "warning", "error"};  // In the order of LogLevel.
// Four threads answer more reviews than an API server sends, and each costs memory.
constexpr size_t kMaxDefaultThreads = 4;
constexpr int64_t kMaxThreads = 64;

Error BadValue(const Arguments& arguments, std::string_view option, std::string_view wanted) {
  return {fmt::format("--{} is {}, but must be {}", option, Quote(arguments.Get(option)), wanted)};
}

template <typename Duration>
std::optional<Error> ReadDuration(const Arguments& arguments, std::string_view option, Duration& duration) {
  const std::optional<int64_t> nanoseconds = ParseGoDuration(arguments.Get(option));
  if (!nanoseconds || *nanoseconds < 0)
    return BadValue(arguments, option, "a duration such as 500ms, 10s or 24h");
  duration = std::chrono::duration_cast<Duration>(std::chrono::nanoseconds(*nanoseconds));
  return std::nullopt;
}

std::optional<Error> ReadThreads(const Arguments& arguments, ServeSettings& settings) {
  settings.threads = std::min(AvailableCpus(), kMaxDefaultThreads);
  if (!arguments.Has("threads")) return std::nullopt;
  const int64_t count = ParseInteger(arguments.Get("threads")).value_or(0);
  if (count < 1 || count > kMaxThreads)
    return BadValue(arguments, "threads", fmt::format("from 1 to {}", kMaxThreads));
  settings.threads = count;
  return std::nullopt;
}

// ~/.kube/config is never used unasked: a server writes Leases and a Secret to its cluster.
std::optional<Error> ReadCluster(const Arguments& arguments, ServeSettings& settings) {
  const bool named = arguments.Has("kubeconfig") || arguments.Has("context");
  if (named && arguments.Has("standalone"))
    return Error{"--standalone cannot go with --kubeconfig or --context"};
  settings.ns = "scalegate-system";
  if (named || (cluster::IsInCluster() && !arguments.Has("standalone"))) {
    Result<cluster::ClusterConfig> config =
        named ? cluster::LoadKubeconfig({arguments.Get("kubeconfig"), arguments.Get("context")})
              : cluster::LoadInClusterConfig();
    if (!config) return config.error();
    if (!named && !config->ns.empty()) settings.ns = config->ns;
    settings.cluster = *std::move(config);
  }
  if (arguments.Has("namespace")) settings.ns = arguments.Get("namespace");
  if (!IsDnsLabel(settings.ns)) return BadValue(arguments, "namespace", "the name of a namespace");
  return std::nullopt;
}

std::optional<Error> ReadClients(const Arguments& arguments, ServeSettings& settings) {
  if (!arguments.Has("client-ca")) {
    if (arguments.Has("client-name")) return Error{"--client-name needs --client-ca"};
    return std::nullopt;
  }
  settings.client_ca_file = arguments.Get("client-ca");
  settings.clients.names = arguments.All("client-name");
  if (std::ranges::count(settings.clients.names, "") > 0) return Error{"--client-name must not be empty"};
  Result<std::string> pem = cluster::InlineOrFile{.file = settings.client_ca_file}.Load();
  if (!pem) return pem.error();
  if (certs::SplitCertificates(*pem).empty())
    return BadValue(arguments, "client-ca", "a file of certificates in PEM form");
  settings.clients.authorities_pem = *std::move(pem);
  return std::nullopt;
}

std::string Address(const Arguments& arguments, std::string_view option, bool standalone) {
  return (standalone && !arguments.Has(option) ? "127.0.0.1" : "") + arguments.Get(option);
}

}  // namespace

std::vector<Option> ServeOptions() {
  const auto value = [](std::string_view name, std::string_view value_name, std::string_view help,
                        std::string_view default_value = {}) {
    return Option{.name = name, .value_name = value_name, .help = help, .default_value = default_value};
  };
  const auto repeatable = [](Option option) {
    option.repeatable = true;
    return option;
  };
  return {
      value("listen", "HOST:PORT",
            "Where to serve /validate and /mutate, over HTTPS; standalone, on 127.0.0.1", ":9443"),
      value("admin-listen", "HOST:PORT", "Where to serve /healthz, /readyz and /metrics, over HTTP", ":8080"),
      value("kubeconfig", "FILE", "Reach the cluster with this file, not the pod's service account"),
      ContextOption(),
      value("namespace", "NAME",
            "Where claims and the CA are kept; by default the pod's, else scalegate-system"),
      {.name = "standalone", .help = "Use no cluster, even in a pod"},
      {.name = "warn-only", .help = "Turn every denial into a warning"},
      CatalogOption(),
      value("cert-dir", "DIR", "Serve the tls.crt and tls.key found here, reload them, and issue nothing"),
      repeatable(value("cert-host", "HOST",
                       "One more DNS name or IP address for the certificate that scalegate issues")),
      value("cert-lifetime", "DURATION", "How long that certificate lasts", "24h"),
      value("ca-lifetime", "DURATION", "How long its CA lasts", "8760h"),
      value("ca-secret", "NAME", "The Secret that holds the CA", "scalegate-ca"),
      value("service-name", "NAME", "The Service through which the API server calls", "scalegate"),
      value("webhook-configuration", "NAME", "The two webhook configurations whose caBundle to keep",
            "scalegate"),
      value("client-ca", "FILE", "Admit only clients with a certificate from one of these CAs"),
      repeatable(value("client-name", "NAME", "Admit only clients whose certificate has this name")),
      value("threads", "N", "Worker threads; by default the CPU limit, and at most 4"),
      value("shutdown-delay", "DURATION", "How long to go on accepting after SIGTERM, while /readyz fails",
            "10s"),
      value("shutdown-timeout", "DURATION", "How long to wait after that for requests under way", "15s"),
      {.name = "log-level",
       .value_name = "LEVEL",
       .help = "The least that is logged",
       .default_value = "info",
       .choices = {std::begin(kLogLevels), std::end(kLogLevels)}},
      {.name = "log-format",
       .value_name = "FORMAT",
       .help = "By default text on a terminal, and otherwise json",
       .choices = {"json", "text"}},
  };
}

Result<ServeSettings> ReadServeSettings(const Arguments& arguments, const Console& console) {
  Result<triggers::ScalerCatalog> catalog = LoadCatalog(arguments);
  if (!catalog) return catalog.error();
  ServeSettings settings{.catalog = *std::move(catalog),
                         .warn_only = arguments.Has("warn-only"),
                         .cert_dir = arguments.Get("cert-dir")};
  certs::ManagedCertificateOptions& managed = settings.managed_certificate;
  for (const std::optional<Error>& error : {
           ReadDuration(arguments, "shutdown-delay", settings.shutdown_delay),
           ReadDuration(arguments, "shutdown-timeout", settings.shutdown_timeout),
           ReadDuration(arguments, "ca-lifetime", managed.ca_lifetime),
           ReadDuration(arguments, "cert-lifetime", managed.leaf_lifetime),
           ReadThreads(arguments, settings),
           ReadCluster(arguments, settings),
           ReadClients(arguments, settings),
       }) {
    if (error) return *error;
  }
  managed.ns = settings.ns;
  managed.service_name = arguments.Get("service-name");
  managed.extra_hosts = arguments.All("cert-host");
  managed.ca_secret = arguments.Get("ca-secret");
  managed.webhook_configuration = arguments.Get("webhook-configuration");

  settings.listen = Address(arguments, "listen", !settings.cluster);
  settings.admin_listen = Address(arguments, "admin-listen", !settings.cluster);
  settings.log_level = static_cast<telemetry::LogLevel>(
      std::ranges::find(kLogLevels, arguments.Get("log-level")) - kLogLevels);
  const bool as_text =
      arguments.Has("log-format") ? arguments.Get("log-format") == "text" : console.err_is_terminal;
  settings.log_format = as_text ? telemetry::LogFormat::kText : telemetry::LogFormat::kJson;
  return settings;
}

}  // namespace scalegate::cli
