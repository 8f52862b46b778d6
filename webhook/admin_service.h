#pragma once

#include <functional>
#include <string>

#include "telemetry/metrics.h"
#include "webhook/http/limits.h"
#include "webhook/http/service.h"

namespace scalegate {

// Probes and scrapes are few and have no body.
inline constexpr HttpLimits kAdminLimits{.body_bytes = 1 << 10, .connections = 64, .pool_bytes = 1 << 20};

// /healthz, /readyz and /metrics. Thread-safe. `metrics` must outlive it.
class AdminService : public HttpService {
 public:
  // `why_not_ready` gives one line, or nothing if the server is ready.
  AdminService(Metrics& metrics, std::function<std::string()> why_not_ready);

  void Serve(HttpRequest request, Exchange& exchange) override { exchange.Respond(Answer(request)); }

 private:
  HttpResponse Answer(const HttpRequest& request) const;

  Metrics& metrics_;
  Gauge& ready_;
  const std::function<std::string()> why_not_ready_;
};

}  // namespace scalegate
