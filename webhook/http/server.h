#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/result.h"
#include "telemetry/metrics.h"
#include "webhook/http/limits.h"
#include "webhook/http/service.h"
#include "webhook/http/tls_context.h"

namespace scalegate::http {

struct ServerOptions {
  // HOST:PORT. No host means every address, and port 0 any free port.
  std::string address = "127.0.0.1:0";
  size_t threads = 1;
  Limits limits{};
  // Asked for each new connection, from several threads. While it gives null, connections are turned away.
  // If it is unset, the server speaks plain HTTP.
  std::function<TlsContext()> tls{};
};

// An HTTP/1.1 server on threads of its own. Each connection stays on one of them, so nothing takes a lock.
// Its methods are for the thread that started it.
class Server {
 public:
  // `service` and `metrics` must outlive it.
  static Result<std::unique_ptr<Server>> Start(ServerOptions options, Service& service,
                                               telemetry::Metrics& metrics);
  // Stops at once, unless it has stopped.
  ~Server();

  uint16_t port() const;
  // HOST:PORT, as bound.
  std::string address() const;

  // Goes on accepting and serving, but ends each connection after its next reply, so that clients move away.
  void Drain();
  // Stops accepting and waits for the requests under way. After `timeout` it closes their connections, and
  // waits only for the service to answer what it was given.
  void Stop(std::chrono::milliseconds timeout);

 private:
  class Running;
  explicit Server(std::unique_ptr<Running> running);

  std::unique_ptr<Running> running_;
};

}  // namespace scalegate::http
