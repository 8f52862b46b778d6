#include "webhook/admin_service.h"

namespace scalegate::webhook {

AdminService::AdminService(telemetry::Metrics& metrics, std::function<std::string()> why_not_ready)
    : render_metrics_([this, &metrics] {
        metrics.GetGauge("scalegate_ready", "1 if /readyz succeeds, and otherwise 0.")
            .Set(why_not_ready_().empty() ? 1 : 0);
        return metrics.Render();
      }),
      why_not_ready_(std::move(why_not_ready)) {}

AdminService::AdminService(std::function<std::string()> render_metrics)
    : render_metrics_(std::move(render_metrics)), why_not_ready_([] { return std::string(); }) {}

http::awaitable<http::Response> AdminService::Serve(http::Request request) {
  const std::string_view path = request.path();
  if (path != "/healthz" && path != "/readyz" && path != "/metrics") {
    co_return http::Response{.status = http::Status::kNotFound,
                             .body = "this port serves /healthz, /readyz and /metrics\n"};
  }
  if (request.method != "GET" && request.method != "HEAD") {
    co_return http::Response{
        .status = http::Status::kMethodNotAllowed, .body = "the method must be GET\n", .allow = "GET, HEAD"};
  }
  // Liveness does not depend on the cluster: a restart would fix nothing there.
  if (path == "/healthz") co_return http::Response{.body = "ok\n"};
  if (path == "/metrics") {
    co_return http::Response{.content_type = "text/plain; version=0.0.4; charset=utf-8",
                             .body = render_metrics_()};
  }
  const std::string reason = why_not_ready_();
  if (reason.empty()) co_return http::Response{.body = "ok\n"};
  co_return http::Response{.status = http::Status::kUnavailable, .body = "not ready: " + reason + "\n"};
}

}  // namespace scalegate::webhook
