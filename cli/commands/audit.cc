#include <algorithm>
#include <ostream>
#include <thread>

#include <fmt/core.h>

#include "audit/standing_audit.h"
#include "base/duration.h"
#include "base/version.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/commands/policy_files.h"
#include "webhook/admin_service.h"
#include "webhook/http/server.h"
#include "webhook/process.h"

namespace scalegate::cli {
namespace {

constexpr const report::ReportApi* kReportApis[] = {&report::kPolicyReportApi, &report::kOpenReportsApi};

struct Flags {
  std::string ns;
  bool all_namespaces = false;
  ReportFlags report;
  cluster::KubeconfigOptions cluster;
  std::vector<std::string> catalogs;
  std::optional<KedaRelease> keda;
  std::vector<std::string> policy_paths;

  std::optional<std::chrono::milliseconds> interval;
  std::vector<std::string> report_groups;
  std::optional<std::string> admin_listen;
  telemetry::LogLevel log_level{};
  std::optional<std::string> log_format;
};

// One line on a terminal that is overwritten. An empty text erases it.
void ShowProgress(const Console& console, std::string_view text) {
  if (console.err_is_terminal) console.err << "\r\x1b[K" << text << std::flush;
}

void NotePreview(const Value& policy, const report::Results& results, const Console& console) {
  const std::string_view name = policy["metadata"]["name"].string();
  int64_t count = 0;
  for (const report::ObjectResult& object : results.objects)
    count +=
        std::ranges::count_if(object.findings, [&](const auto& each) { return each.finding.policy == name; });
  console.Note(
      fmt::format("the preview of ScalingPolicy {} accounts for {}", Quote(name), Count(count, "finding")));
}

Exit AuditOnce(cluster::BlockingClient& client, const audit::AuditOptions& options, const Flags& flags,
               const Console& console) {
  report::Results results;
  const auto keep = [&](const ObjectKey& key, const Value& object, std::vector<Finding> findings) {
    results.objects.emplace_back(key, object, std::move(findings));
  };
  const auto note = [&](std::string_view text) {
    ShowProgress(console, "");
    console.Note(text);
  };
  const auto show = [&](std::string_view text) { ShowProgress(console, text); };
  const Result<audit::AuditSummary> summary = audit::AuditCluster(client, options, {keep, note, show});
  ShowProgress(console, "");
  if (!summary) return console.Fail(summary.error().message);
  if (results.objects.empty() && !options.ns.empty())
    console.Note(
        fmt::format("namespace {} holds nothing to audit; -A covers all namespaces", Quote(options.ns)));

  std::ranges::sort(results.objects, {}, [](const report::ObjectResult& object) {
    const ObjectKey& key = object.key;
    return std::tuple(std::string_view(key.ns), FindKind(key.group, key.kind), std::string_view(key.name));
  });
  const Exit status = Conclude(results, flags.report, console);
  if (flags.report.format == report::OutputFormat::kText) report::WriteCountsByRule(results, console.out);
  for (const Value& policy : options.policies) NotePreview(policy, results, console);
  return status;
}

Exit AuditUntilSignalled(cluster::BlockingClient& client, const audit::AuditOptions& options,
                         const Flags& flags, const Console& console) {
  audit::StandingAudit::Schedule schedule{flags.interval.value()};
  for (const report::ReportApi* api : kReportApis) {
    if (std::ranges::count(flags.report_groups, GroupOf(api->api_version)) > 0)
      schedule.publish.push_back(api);
  }
  audit::StandingAudit audit(client, options, schedule);
  webhook::AdminService admin([&] { return audit.RenderMetrics(); });
  telemetry::Metrics unpublished_metrics;
  const auto server = http::Server::Start(
      {.address = flags.admin_listen.value_or(":8080"), .limits = webhook::kAuditAdminLimits}, admin,
      unpublished_metrics);
  if (!server) return console.Fail(server.error().message);
  telemetry::LogInfo("listening", {{"admin", (*server)->address()}, {"version", kVersion}});

  const std::jthread runs([&](const std::stop_token& stop) { audit.Run(stop); });
  while (!webhook::AwaitStopSignal(std::chrono::hours(1))) {
  }
  telemetry::LogInfo("shutting down");
  return Exit::kOk;
}

std::optional<Error> CheckCombination(const Flags& flags) {
  if (!flags.interval) {
    if (!flags.report_groups.empty())
      return Error{"--publish needs --interval; for one run, use --output policyreport"};
    if (flags.admin_listen) return Error{"--admin-listen needs --interval"};
  } else if (!flags.policy_paths.empty()) {
    return Error{"--policy cannot be used with --interval; preview a policy in a single run"};
  } else if (flags.report.format != report::OutputFormat::kText ||
             flags.report.fail_on != ReportFlags::FailOn::kDeny) {
    return Error{"--output and --fail-on cannot be used with --interval, which reports through metrics"};
  }
  return std::nullopt;
}

Exit Run(const Flags& flags, const Console& console) {
  if (const std::optional<Error> error = CheckCombination(flags)) return console.Fail(error->message);
  const Result<triggers::ScalerCatalog> catalog = LoadCatalog(flags.catalogs);
  if (!catalog) return console.Fail(catalog.error().message);
  const Result<std::vector<Value>> policies = LoadPolicyFiles(flags.policy_paths, *catalog, console);
  if (!policies) return console.Fail(policies.error().message);
  const Result<cluster::Config> config = cluster::LoadKubeconfig(flags.cluster);
  if (!config) return console.Fail(config.error().message);
  if (flags.interval) {  // Before the client starts its thread.
    telemetry::ConfigureLog(flags.log_level, ChooseLogFormat(flags.log_format, console));
    webhook::PrepareProcess();
  }
  const auto client = cluster::BlockingClient::Create(*config);
  if (!client) return console.Fail(client.error().message);

  const std::string context_ns = config->ns.empty() ? "default" : config->ns;
  const audit::AuditOptions options{
      .catalog = *catalog,
      .ns = flags.all_namespaces ? "" : (flags.ns.empty() ? context_ns : flags.ns),
      .keda = flags.keda,
      .preview_upgrade = !flags.interval,
      .policies = *policies};
  return (flags.interval ? AuditUntilSignalled : AuditOnce)(**client, options, flags, console);
}

Parser Interval(std::optional<std::chrono::milliseconds>& into) {
  return {"a duration from 1s to 168h, such as 5m", [&into](const std::string& text) {
            const std::chrono::nanoseconds duration(ParseGoDuration(text).value_or(0));
            into = std::chrono::duration_cast<std::chrono::milliseconds>(duration);
            return duration >= std::chrono::seconds(1) && duration <= std::chrono::weeks(1);
          }};
}

std::vector<std::string_view> ReportGroups() {
  std::vector<std::string_view> groups;
  for (const report::ReportApi* api : kReportApis) groups.push_back(GroupOf(api->api_version));
  return groups;
}

}  // namespace

Command AuditCommand() {
  const auto flags = std::make_shared<Flags>();
  return {
      .name = "audit",
      .summary = "Judge what a cluster already holds",
      .details =
          "Each object is judged as it is stored, for the cluster's release of KEDA and under its "
          "ScalingPolicies. Without --publish it only reads, and scalegate need not be installed.",
      .examples =
          "# What a roll-out would hit\n"
          "scalegate audit -A\n"
          "# What an upgrade of KEDA would break\n"
          "scalegate audit -A --keda-version 2.20\n"
          "# What a new policy would hit\n"
          "scalegate audit -A --policy policy.yaml\n"
          "# One namespace of another cluster\n"
          "scalegate audit --context staging -n shop\n"
          "# Keep metrics and PolicyReports current, as the chart does\n"
          "scalegate audit -A --interval 5m --publish wgpolicyk8s.io",
      .options = {NamespaceOption(flags->ns, "The namespace to audit, if not the context's"),
                  {.name = "all-namespaces",
                   .letter = 'A',
                   .help = "Audit every namespace, and cluster-scoped objects",
                   .into = &flags->all_namespaces},
                  KedaVersionOption(
                      flags->keda,
                      "The release of KEDA to judge for. If the cluster's is older, a single run "
                      "lists only what the upgrade would break or change"),
                  {.name = "policy",
                   .value_name = "FILE",
                   .help = "Judge as if these ScalingPolicies were applied",
                   .into = &flags->policy_paths},
                  OutputOption(flags->report, true),
                  FailOnOption(flags->report),
                  KubeconfigOption(flags->cluster),
                  ContextOption(flags->cluster),
                  CatalogOption(flags->catalogs),
                  {.name = "interval",
                   .value_name = "DURATION",
                   .help = "Keep auditing, with this pause between runs, and serve the findings as metrics",
                   .into = Interval(flags->interval)},
                  {.name = "publish",
                   .value_name = "GROUP",
                   .help = "With --interval, keep policy reports of this API current, if it is installed",
                   .choices = ReportGroups(),
                   .into = &flags->report_groups},
                  {.name = "admin-listen",
                   .value_name = "HOST:PORT",
                   .help = "With --interval, where to serve /healthz, /readyz and /metrics; by default :8080",
                   .into = &flags->admin_listen},
                  LogLevelOption(flags->log_level),
                  LogFormatOption(flags->log_format)},
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
