#include "audit/standing_audit.h"

#include <algorithm>
#include <condition_variable>

#include "audit/publish.h"
#include "base/version.h"
#include "telemetry/log.h"
#include "telemetry/process_metrics.h"

namespace scalegate::audit {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr std::chrono::milliseconds kRetryDelay = std::chrono::minutes(1);

int64_t UnixTime() { return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()); }

}  // namespace

StandingAudit::StandingAudit(cluster::BlockingClient& client, AuditOptions options, Schedule schedule)
    : client_(client),
      options_(std::move(options)),
      schedule_(std::move(schedule)),
      last_success_(metrics_.GetGauge("scalegate_audit_last_success_timestamp_seconds",
                                      "When the last complete audit ended, or 0 before the first.")),
      duration_(
          metrics_.GetGauge("scalegate_audit_duration_seconds", "How long the last complete audit took.")),
      objects_(metrics_.GetGauge("scalegate_audit_objects", "Objects that the last complete audit checked.")),
      forbidden_resources_(
          metrics_.GetGauge("scalegate_audit_forbidden_resources",
                            "Resources that the last complete audit was not allowed to list.")),
      report_errors_(metrics_.GetGauge(
          "scalegate_audit_report_errors",
          "Failed attempts of the last complete audit to list, write or delete policy reports.")),
      failures_(metrics_.GetCounter("scalegate_audit_failures_total", "Audits that did not complete.")) {
  telemetry::AddProcessMetrics(metrics_, kVersion);
  metrics_.GetGauge("scalegate_audit_interval_seconds", "The pause between audits.")
      .Set(Seconds(schedule_.interval).count());
}

void StandingAudit::Run(const std::stop_token& stop) {
  const std::stop_callback stop_client(stop, [this] { client_.Stop(); });
  std::condition_variable_any stopped;
  while (!stop.stop_requested()) {
    std::optional<Error> error;
    try {
      error = RunOnce();
    } catch (const std::exception& exception) {
      // A restart would meet the same object again, and lose the last run's metrics.
      error = Error{std::string("internal error: ") + exception.what()};
    }
    if (error && !stop.stop_requested()) {
      failures_.Increment();
      telemetry::LogError("the audit failed", {{"error", error->message}});
    }
    std::unique_lock lock(mutex_);
    stopped.wait_for(lock, stop, error ? std::min(schedule_.interval, kRetryDelay) : schedule_.interval,
                     [] { return false; });
  }
}

std::string StandingAudit::RenderMetrics() const {
  const std::lock_guard lock(mutex_);
  return metrics_.Render() + findings_;
}

std::optional<Error> StandingAudit::RunOnce() {
  const auto start = std::chrono::steady_clock::now();
  telemetry::Metrics gauges;
  report::PolicyReports reports(report::PolicyReports::kStorable);
  size_t finding_count = 0;
  const auto record = [&](const ObjectKey& key, const Value& object, const std::vector<Finding>& findings) {
    for (const Finding& finding : findings) {
      gauges
          .GetGauge("scalegate_audit_findings", "Findings of the last complete audit.",
                    {{"namespace", key.ns}, {"rule", finding.rule->id}, {"severity", Name(finding.severity)}})
          .Add(1);
    }
    finding_count += findings.size();
    if (!schedule_.publish.empty()) reports.Add(key, object, findings);
  };
  const auto log = [](std::string_view note) {
    telemetry::LogWarning("the audit is limited", {{"note", note}});
  };
  const Result<AuditSummary> summary = AuditCluster(client_, options_, {record, log});
  if (!summary) return summary.error();
  Publish(reports);

  const auto duration = std::chrono::steady_clock::now() - start;
  std::string findings = gauges.Render();
  telemetry::LogInfo("audited", {{"objects", summary->objects},
                                 {"findings", finding_count},
                                 {"duration_ms", duration / std::chrono::milliseconds(1)}});
  const std::lock_guard lock(mutex_);
  findings_ = std::move(findings);
  objects_.Set(static_cast<double>(summary->objects));
  forbidden_resources_.Set(static_cast<double>(summary->forbidden_resources));
  duration_.Set(Seconds(duration).count());
  last_success_.Set(static_cast<double>(UnixTime()));
  return std::nullopt;
}

void StandingAudit::Publish(const report::PolicyReports& reports) {
  size_t error_count = 0;
  for (const report::ReportApi* api : schedule_.publish) {
    const std::vector<Error> errors = PublishReports(client_, *api, options_.ns, reports, UnixTime());
    if (errors.empty()) continue;
    error_count += errors.size();
    telemetry::LogError("cannot publish reports",
                        {{"errors", errors.size()}, {"first", errors.front().message}});
  }
  report_errors_.Set(static_cast<double>(error_count));
}

}  // namespace scalegate::audit
