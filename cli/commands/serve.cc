#include <csignal>

#include "base/version.h"
#include "cli/commands/commands.h"
#include "cli/commands/serve_settings.h"
#include "telemetry/process_metrics.h"
#include "webhook/process.h"
#include "webhook/replica.h"

namespace scalegate::cli {
namespace {

constexpr std::chrono::seconds kClientCaInterval{2};

void RunUntilSignalled(webhook::Replica& replica, const ServeSettings& settings) {
  std::optional<int> signal;
  while (!(signal = webhook::AwaitStopSignal(kClientCaInterval))) replica.ReloadClientAuthorities();
  replica.Drain();
  // New connections keep coming until every node has heard that this pod is going. Ctrl-C has no such wait,
  // and a second signal ends it.
  const std::chrono::milliseconds delay =
      *signal == SIGTERM ? settings.shutdown_delay : std::chrono::milliseconds(0);
  telemetry::LogInfo("shutting down", {{"delay_ms", delay.count()}});
  webhook::AwaitStopSignal(delay);
  replica.Stop(settings.shutdown_timeout);
  telemetry::LogInfo("stopped");
}

Exit Serve(const ServeFlags& flags, const Console& console) {
  const Result<ServeSettings> settings = ReadServeSettings(flags, console);
  if (!settings) return console.Fail(settings.error().message);
  telemetry::ConfigureLog(settings->log_level, settings->log_format);
  webhook::PrepareProcess();
  telemetry::Metrics metrics;
  telemetry::AddProcessMetrics(metrics, kVersion);

  const auto started = webhook::Replica::Start(*settings, metrics, kVersion);
  if (!started) return console.Fail(started.error().message);
  RunUntilSignalled(**started, *settings);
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
          "runs standalone: it generates a certificate, and skips the rules that need a cluster.",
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
