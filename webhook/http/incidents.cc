#include "webhook/http/incidents.h"

#include "base/text.h"
#include "telemetry/log.h"

namespace scalegate::http {

telemetry::Counter& RefusedRequests(telemetry::Metrics& metrics, std::string_view reason) {
  return metrics.GetCounter("scalegate_refused_requests_total",
                            "Requests answered with an HTTP error instead of a verdict.",
                            {{"reason", reason}});
}

void Incidents::RefusedRequest(std::string_view reason, std::string_view detail, std::string_view client) {
  RefusedRequests(metrics_, reason).Increment();
  MaybeLog("refused a request", reason, detail, client);
}

void Incidents::DroppedConnection(std::string_view reason, std::string_view detail, std::string_view client) {
  metrics_
      .GetCounter("scalegate_dropped_connections_total", "Connections that were closed on a client.",
                  {{"reason", reason}})
      .Increment();
  MaybeLog("dropped a connection", reason, detail, client);
}

void Incidents::MaybeLog(std::string_view message, std::string_view reason, std::string_view detail,
                         std::string_view client) {
  const auto now = std::chrono::steady_clock::now();
  auto quiet_until = quiet_until_.load();
  const bool due =
      now >= quiet_until && quiet_until_.compare_exchange_strong(quiet_until, now + std::chrono::seconds(1));
  telemetry::Log(due ? telemetry::LogLevel::kWarning : telemetry::LogLevel::kDebug, message,
                 {{"reason", reason}, {"detail", Trim(detail)}, {"client", client}});
}

}  // namespace scalegate::http
