#pragma once

#include <functional>
#include <string>

#include "telemetry/metrics.h"
#include "webhook/http/limits.h"
#include "webhook/http/service.h"

namespace scalegate::webhook {

// Probes and scrapes are few and have no body.
inline constexpr http::Limits kAdminLimits{.body_bytes = 1 << 10, .connections = 64, .pool_bytes = 1 << 20};
// The audit has a series for each namespace and rule. This fits a reply of over 100,000.
inline constexpr http::Limits kAuditAdminLimits{
    .body_bytes = 1 << 10, .connections = 64, .pool_bytes = 16 << 20};

// /healthz, /readyz and /metrics. Thread-safe. `metrics` must outlive it.
class AdminService : public http::Service {
 public:
  // `why_not_ready` gives one line, or nothing if the server is ready.
  AdminService(telemetry::Metrics& metrics, std::function<std::string()> why_not_ready);
  // For a process that is no replica of the webhook: it is always ready, and has no `scalegate_ready`.
  explicit AdminService(std::function<std::string()> render_metrics);

  http::awaitable<http::Response> Serve(http::Request request) override;

 private:
  const std::function<std::string()> render_metrics_;
  const std::function<std::string()> why_not_ready_;
};

}  // namespace scalegate::webhook
