#pragma once

#include <atomic>
#include <chrono>
#include <string_view>

#include "document/value.h"
#include "telemetry/metrics.h"

namespace scalegate::http {

telemetry::Counter& RefusedRequests(telemetry::Metrics& metrics, std::string_view reason);

// Counts the requests and connections that a server turns away. It logs them too, but at most one a second,
// since any client can cause them. Thread-safe.
class Incidents {
 public:
  explicit Incidents(telemetry::Metrics& metrics) : metrics_(metrics) {}

  // `reason` is a constant.
  void RefusedRequest(std::string_view reason, std::string_view detail, std::string_view client);
  void DroppedConnection(std::string_view reason, std::string_view detail, std::string_view client);

 private:
  void MaybeLog(std::string_view message, std::string_view reason, std::string_view detail,
                std::string_view client);

  telemetry::Metrics& metrics_;
  std::atomic<std::chrono::steady_clock::time_point> quiet_until_{};
};

}  // namespace scalegate::http
