#pragma once

#include <chrono>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "audit/cluster_audit.h"
#include "report/policy_reports.h"
#include "telemetry/metrics.h"

namespace scalegate::audit {

// Audits a cluster again and again, and shows each complete run in metrics and reports. After a failed run
// they keep showing the last complete one.
class StandingAudit {
 public:
  struct Schedule {
    std::chrono::milliseconds interval{};  // From the end of one run to the start of the next.
    std::vector<const report::ReportApi*> publish{};
  };

  // `client` and what `options` borrows must outlive it.
  StandingAudit(cluster::BlockingClient& client, AuditOptions options, Schedule schedule);

  // Returns once a stop is requested, which also stops the client.
  void Run(const std::stop_token& stop);
  // Thread-safe.
  std::string RenderMetrics() const;

 private:
  std::optional<Error> RunOnce();
  void Publish(const report::PolicyReports& reports);

  cluster::BlockingClient& client_;
  const AuditOptions options_;
  const Schedule schedule_;
  telemetry::Metrics metrics_;
  telemetry::Gauge& last_success_;
  telemetry::Gauge& duration_;
  telemetry::Gauge& objects_;
  telemetry::Gauge& forbidden_resources_;
  telemetry::Gauge& report_errors_;
  telemetry::Counter& failures_;
  mutable std::mutex mutex_;
  // The findings' series as text, replaced whole so that fixed ones vanish. Guarded by mutex_.
  std::string findings_;
};

}  // namespace scalegate::audit
