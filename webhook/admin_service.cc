#include "webhook/admin_service.h"

namespace scalegate::webhook {

AdminService::AdminService(telemetry::Metrics& metrics, std::function<std::string()> why_not_ready)
    : metrics_(metrics),
      ready_(metrics.GetGauge("scalegate_ready", "1 if /readyz succeeds, and otherwise 0.")),
      why_not_ready_(std::move(why_not_ready)) {}

http::HttpResponse AdminService::Answer(const http::HttpRequest& request) const {
  const std::string_view path = request.path();
  if (path != "/healthz" && path != "/readyz" && path != "/metrics") {
    return {.status = http::HttpStatus::kNotFound,
            .body = "this port serves /healthz, /readyz and /metrics\n"};
  }
  if (request.method != "GET" && request.method != "HEAD") {
    return {.status = http::HttpStatus::kMethodNotAllowed,
            .body = "the method must be GET\n",
            .allow = "GET, HEAD"};
  }
  // Liveness does not depend on the cluster: a restart would mend nothing there.
  if (path == "/healthz") return {.body = "ok\n"};
  const std::string reason = why_not_ready_();
  if (path == "/metrics") {
    ready_.Set(reason.empty() ? 1 : 0);
    return {.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = metrics_.Render()};
  }
  if (reason.empty()) return {.body = "ok\n"};
  return {.status = http::HttpStatus::kUnavailable, .body = "not ready: " + reason + "\n"};
}

}  // namespace scalegate::webhook
