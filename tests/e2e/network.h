#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "document/value.h"

// Loopback networking for tests. It shares no code with the product's client and server.
namespace scalegate::e2e {

// A free port of 127.0.0.1. It stays reserved, so a server can restart on it and nothing else takes it.
int ReservePort();

struct HttpRequest {
  std::string method = "GET";
  int port = 0;
  std::string path{};
  bool tls = true;  // The server's certificate is not verified.
  std::string token{};
  std::string content_type = "application/json";
  std::string body{};
  std::string source{};  // An address of loopback to call from, in place of a pod's.
  std::string user_agent = "test";
};

struct HttpReply {
  int status = 0;  // 0 if there was no answer.
  std::string body{};
  Value json{};  // Null unless the body is JSON.
  std::vector<std::string> warnings{};
  std::string server_certificate{};  // PEM.

  bool ok() const { return status >= 200 && status < 300; }
  // Of a Kubernetes Status.
  std::string message() const { return std::string(json["message"].string()); }
};

// To 127.0.0.1, on a connection of its own. Thread-safe.
HttpReply Send(const HttpRequest& request);

// Hands each new connection to the next of some ports of 127.0.0.1, as a Service does. Thread-safe.
class TcpProxy {
 public:
  explicit TcpProxy(int port = ReservePort(), const std::string& address = "127.0.0.1");
  ~TcpProxy();

  int port() const { return port_; }
  void AddBackend(int port);
  // Connections that are open stay open.
  void RemoveBackend(int port);
  // While stalled, connections stay open and no byte moves.
  void Stall(bool stalled) { stalled_ = stalled; }

 private:
  void Accept();
  int ConnectToNextBackend();
  void Relay(int front, int back) const;

  int port_;
  int listener_;
  std::atomic<bool> stalled_ = false;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::vector<int> backends_;  // Guarded by mutex_. The next one is first.
  std::thread acceptor_;
};

}  // namespace scalegate::e2e
